"""Word, ODS and XLSX files written part by part, so that a test can say exactly what is in them."""

import io
import zipfile

_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_WORD_TYPES = (
    f'<Types xmlns="{_PACKAGE}/content-types"><Default Extension="xml" ContentType="text/xml"/>'
    '<Override PartName="/word/document.xml" ContentType="application/'
    'vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>'
)


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def links(**targets):
    kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    each = (
        f'<Relationship Id="{kind}" Type="{kinds}/{kind}" Target="{to}"/>'
        for kind, to in targets.items()
    )
    return f'<Relationships xmlns="{_PACKAGE}/relationships">{"".join(each)}</Relationships>'


def run(text, look=""):
    return f"<w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(content, level=None, style="", numbering=1):
    """`content` is plain text, or runs."""
    listed = f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{numbering}"/></w:numPr>'
    look = f'<w:pStyle w:val="{style}"/>{"" if level is None else listed}'
    return f"<w:p><w:pPr>{look}</w:pPr>{content if content.startswith('<') else run(content)}</w:p>"


def table(rows):
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def docx_parts(body):
    return {
        "[Content_Types].xml": _WORD_TYPES,
        "_rels/.rels": links(officeDocument="word/document.xml"),
        "word/_rels/document.xml.rels": links(styles="styles.xml", numbering="numbering.xml"),
        "word/document.xml": f'<w:document xmlns:w="{_WORD}"><w:body>{body}</w:body></w:document>',
        "word/styles.xml": '<w:styles><w:style w:styleId="H"><w:name w:val="heading 1"/></w:style>'
        '<w:style w:styleId="Strong"><w:rPr><w:b/></w:rPr></w:style></w:styles>',
        "word/numbering.xml": '<w:numbering><w:abstractNum w:abstractNumId="0">'
        '<w:lvl w:ilvl="0"><w:numFmt w:val="decimal"/></w:lvl>'
        '<w:lvl w:ilvl="1"><w:numFmt w:val="upperLetter"/></w:lvl></w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
        '<w:num w:numId="2"><w:abstractNumId w:val="0"/>'
        '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>'
        "</w:numbering>",
    }


def ods_cell(text, attributes=""):
    return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"


def ods_row(cells, times=1):
    inner = "".join(cell if cell.startswith("<") else ods_cell(cell) for cell in cells)
    return f'<table:table-row table:number-rows-repeated="{times}">{inner}</table:table-row>'


def ods_parts(rows):
    return {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "content.xml": f'<body><table:table table:name="S">{rows}</table:table></body>',
    }


def xlsx_parts(rows, strings=("Question", "Answer"), styles=""):
    """Its first row is a header of the first two strings."""
    header = '<row><c t="s"><v>0</v></c><c t="s"><v>1</v></c></row>'
    return {
        "_rels/.rels": links(officeDocument="xl/workbook.xml"),
        "xl/_rels/workbook.xml.rels": links(
            worksheet="1.xml", sharedStrings="s.xml", styles="y.xml"
        ),
        "xl/workbook.xml": '<workbook><sheet name="S" r:id="worksheet"/></workbook>',
        "xl/1.xml": f"<worksheet>{header}{rows}</worksheet>",
        "xl/s.xml": f"<sst>{''.join(f'<si><t>{each}</t></si>' for each in strings)}</sst>",
        "xl/y.xml": f"<styleSheet><cellXfs>{styles}</cellXfs></styleSheet>",
    }
