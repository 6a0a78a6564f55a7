"""A widget that shows a playout's frames, letterboxed, one picture pixel to one device pixel."""

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QPainter, QPaintEvent, QRegion, QSurface, QTransform
from PySide6.QtWidgets import QWidget

from catch21_graphics.outputs.fill_and_key import Treatment, paint_signal, rects_of
from catch21_graphics.outputs.playout import Playout

SMALLEST = QSize(160, 90)
LARGEST = QSize(3840, 2160)
RESIZE_REST_MS = 120
"""A new size needs new sprites, so the picture is only scaled until resizing pauses this long."""
_IGNORE_ALPHA = ("xcb", "windows")
"""The platforms on which an ordinary window is opaque whatever its pixels' alpha."""
_REFITTING = frozenset({QEvent.Type.Show, QEvent.Type.Resize, QEvent.Type.DevicePixelRatioChange})


def picture_size(room: QSize) -> QSize:
    """The largest 16:9 picture that fits. A 1366×768 panel counts as 16:9."""
    height = min(room.height(), round(room.width() * 9 / 16))
    width = round(height * 16 / 9)
    if abs(width - room.width()) <= 1:
        width = room.width()
    return QSize(width, height).expandedTo(SMALLEST).boundedTo(LARGEST)


class PlayoutWidget(QWidget):
    """With `leads`, the playout paints at this widget's size; otherwise its frames are scaled."""

    def __init__(
        self,
        playout: Playout,
        treatment: Treatment = "fill",
        leads: bool = True,
        parent: QWidget | None = None,
    ) -> None:
        super().__init__(parent)
        self.playout = playout
        self._treatment: Treatment = treatment
        self._leads = leads
        self._copies = treatment == "fill" and QGuiApplication.platformName() in _IGNORE_ALPHA
        # A key or a chroma is made from the image, and blending needs 8 bits for each channel.
        if not self._copies or self.depth() not in (24, 32):
            playout.keeps_image = True
        self._unscaled_size: QSize | None = None  # its size, unless the desktop scales it
        self._owns_store: bool | None = None  # none until it is next needed
        self._resize_timer = QTimer(self, singleShot=True, interval=RESIZE_REST_MS)
        self._resize_timer.timeout.connect(self._fit)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        playout.painted.connect(self._show_damage)

    def picture_rect(self) -> QRect:
        """Where the picture is, in this widget's own coordinates."""
        return self._to_widget().mapRect(self._frame_rect())

    def event(self, event: QEvent) -> bool:
        self._owns_store = None  # whatever changes it sends an event
        if (kind := event.type()) in _REFITTING:
            self._unscaled_size = self.size() if self.devicePixelRatioF() == 1 else None
            self._fit() if kind == QEvent.Type.Show else self._resize_timer.start()
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self._copies and self._is_one_to_one():
                # A premultiplied picture is already itself over black, and needs no blending.
                self.playout.paint(painter, event.region())
                return
            frame = self.playout.image_for_now()
            if frame.isNull():
                painter.fillRect(event.rect(), Qt.GlobalColor.black)
                return
            covered = QRegion(self.picture_rect().adjusted(1, 1, -1, -1))
            for bar in rects_of(event.region() - covered):
                painter.fillRect(bar, Qt.GlobalColor.black)
            transform = self._to_widget()
            painter.setTransform(transform)
            scaled = self._device_rect().size() != frame.size()
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, scaled)
            to_frame, _ = transform.inverted()
            for rect in [event.rect()] if scaled else rects_of(event.region()):
                part = to_frame.mapRect(rect).adjusted(-2, -2, 2, 2) & frame.rect()
                if not part.isEmpty():
                    paint_signal(painter, frame, part, self._treatment)

    def _fit(self) -> None:
        if self._leads and self.isVisible():
            self.playout.resize(self._device_rect().size())

    def _is_one_to_one(self) -> bool:
        return self._unscaled_size is not None and self._unscaled_size == self.playout.frame_size

    def _frame_rect(self) -> QRect:
        size = self.playout.frame_size
        return QRect(0, 0, 16, 9) if size.isEmpty() else QRect(QPoint(), size)

    def _device_rect(self) -> QRect:
        room = self.size() * self.devicePixelRatioF()
        size = picture_size(room)
        left, top = (room.width() - size.width()) // 2, (room.height() - size.height()) // 2
        return QRect(left, top, size.width(), size.height())

    def _to_widget(self) -> QTransform:
        place, frame, ratio = self._device_rect(), self._frame_rect(), self.devicePixelRatioF()
        return (
            QTransform.fromScale(1 / ratio, 1 / ratio)
            .translate(place.x(), place.y())
            .scale(place.width() / frame.width(), place.height() / frame.height())
        )

    def _show_damage(self, damage: QRegion) -> None:
        if not self._is_one_to_one():
            transform = self._to_widget()
            for rect in rects_of(damage):
                self.update(transform.mapRect(rect).adjusted(-1, -1, 1, 1))
        elif self.playout.keeps_image or not self._has_store_to_itself():
            self.update(damage)  # a fill and its key then leave together
        else:
            self._paint_store(damage)

    def _has_store_to_itself(self) -> bool:
        """Whether its window's backing store is ready, and holds the picture and nothing else."""
        if self._owns_store is None:
            self._owns_store = (
                type(self) is PlayoutWidget  # a subclass may paint more
                and self.isWindow()
                and self.isVisible()
                and self.findChild(QWidget) is None
                and self.windowHandle().surfaceType() == QSurface.SurfaceType.RasterSurface
                and self.backingStore().size() == self.size()
            )
        return self._owns_store and self.updatesEnabled()

    def _paint_store(self, damage: QRegion) -> None:
        """As `update`, without its update request and paint event: most of a small frame's cost."""
        store = self.backingStore()
        store.beginPaint(damage)
        try:
            with QPainter(store.paintDevice()) as painter:
                self.playout.paint(painter, damage)
        finally:
            store.endPaint()
        store.flush(damage)
