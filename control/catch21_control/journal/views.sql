-- The log's documented views. Each shows the game as it stands after every undo and correction,
-- unless it says otherwise. Statements are parted by blank lines.

CREATE VIEW plays AS
-- A play stands unless a later entry of its game keeps fewer plays than come before it.
SELECT
    change.game,
    change.keep + play.key AS position,
    first.id AS entry,
    first.at,
    first.timecode,
    json_extract(first.data, '$.standing.stage') AS stage,
    json_extract(play.value, '$.command') AS command,
    first.source,
    json_extract(play.value, '$.events') AS events
FROM (
    SELECT id, game, keep, min(keep) OVER (
        PARTITION BY game ORDER BY id DESC ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
    ) AS kept_later
    FROM (SELECT id, game, json_extract(data, '$.keep') AS keep FROM journal)
    WHERE keep IS NOT NULL
) AS change
CROSS JOIN journal AS logged ON logged.id = change.id
CROSS JOIN json_each(logged.data, '$.plays') AS play
CROSS JOIN journal AS first ON first.id = coalesce(json_extract(play.value, '$.entry'), change.id)
WHERE change.kept_later IS NULL OR change.keep + play.key < change.kept_later;

CREATE VIEW events AS
SELECT
    plays.game, plays.entry, plays.at, plays.timecode, plays.stage,
    json_extract(event.value, '$.event') AS event,
    json_extract(event.value, '$.seat') AS seat,
    json_extract(event.value, '$.card') AS card,
    event.value AS detail
FROM plays CROSS JOIN json_each(plays.events) AS event;

CREATE VIEW games AS
SELECT
    game,
    started,
    json_extract(opening, '$.ruleset.name') AS edition,
    json_extract(opening, '$.options.mode') AS mode,
    json_extract(opening, '$.options.episode') AS episode,
    json_extract(standing, '$.names[0]') AS seat1,
    json_extract(standing, '$.names[1]') AS seat2,
    json_extract(standing, '$.names[2]') AS seat3,
    json_extract(standing, '$.stage') AS stage,
    finished,
    coalesce(json_extract(standing, '$.abandoned'), 0) AS abandoned,
    json_extract(standing, '$.names[' || coalesce(champion - 1, 9) || ']') AS champion,
    json_extract(standing, '$.cash[' || coalesce(champion - 1, 9) || ']') AS champion_cash,
    json_extract(standing, '$.bonus') AS bonus,
    json_extract(standing, '$.score') AS score,
    json_extract(opening, '$.options.charity') AS charity,
    certified_by,
    CASE WHEN finished THEN upper(
        substr(hash, 1, 4) || '-' || substr(hash, 5, 4) || '-' || substr(hash, 9, 4) || '-'
        || substr(hash, 13, 4) || '-' || substr(hash, 17, 4)
    ) END AS seal,
    first_entry,
    standing,
    coalesce(json_extract(opening, '$.options.currency'), 'USD') AS currency,
    100 * json_extract(standing, '$.cash[' || coalesce(champion - 1, 9) || ']')
        + coalesce(json_extract(standing, '$.odd_cents[' || coalesce(champion - 1, 9) || ']'), 0)
        AS champion_cash_cents
FROM (
    SELECT
        start.game,
        start.id AS first_entry,
        start.at AS started,
        json_extract(start.data, '$.plays[0].events[0]') AS opening,
        json_extract(latest.data, '$.standing') AS standing,
        json_extract(latest.data, '$.standing.champion') AS champion,
        json_extract(latest.data, '$.standing.done')
            AND json_extract(latest.data, '$.standing.stage') IN ('over', 'solitaire') AS finished,
        json_extract(certify.data, '$.text') AS certified_by,
        coalesce(certify.hash, latest.hash) AS hash
    FROM journal AS start
    JOIN journal AS latest ON latest.id = (
        SELECT id FROM journal
        WHERE game = start.game AND json_type(data, '$.standing') IS NOT NULL
        ORDER BY id DESC LIMIT 1
    )
    LEFT JOIN journal AS certify ON certify.id = (
        -- The + keeps SQLite off the index of kinds, which would go through every game's.
        SELECT max(id) FROM journal WHERE game = start.game AND +kind = 'certify'
    )
    WHERE start.kind = 'start'
);

CREATE VIEW contestants AS
SELECT
    games.game,
    games.mode,
    name.key + 1 AS seat,
    name.value AS name,
    json_extract(standing, '$.points[' || name.key || ']') AS points,
    json_extract(standing, '$.chips[' || name.key || ']') AS chips,
    json_extract(standing, '$.cash[' || name.key || ']') AS cash,
    json_extract(standing, '$.eliminated') IS name.key + 1 AS eliminated,
    json_extract(standing, '$.champion') IS name.key + 1 AS champion,
    100 * json_extract(standing, '$.cash[' || name.key || ']')
        + coalesce(json_extract(standing, '$.odd_cents[' || name.key || ']'), 0) AS cash_cents,
    games.currency,
    games.abandoned
FROM games CROSS JOIN json_each(games.standing, '$.names') AS name;

CREATE VIEW rounds AS
SELECT
    round.game, round.stage, round.winner_seat, contestants.name AS winner,
    round.with_21, round.questions, round.cards, round.first_entry, round.decided_entry
FROM (
    SELECT
        game,
        stage,
        max(CASE event WHEN 'RoundWon' THEN seat END) AS winner_seat,
        max(event = 'Made21') AS with_21,
        sum(event = 'QuestionAsked') AS questions,
        sum(event = 'CardTurned') AS cards,
        min(entry) AS first_entry,
        max(CASE event WHEN 'RoundWon' THEN entry END) AS decided_entry
    FROM events
    WHERE stage IN ('round1', 'round2', 'round3')
    GROUP BY game, stage
) AS round
LEFT JOIN contestants ON contestants.game = round.game AND contestants.seat = round.winner_seat;

CREATE VIEW questions AS
-- Every question that was asked. One that was taken back has still been seen.
SELECT
    ask.game,
    ask.id AS entry,
    ask.at,
    ask.timecode,
    json_extract(ask.data, '$.standing.stage') AS stage,
    json_extract(ask.data, '$.plays[0].events[0].question.key') AS key,
    json_extract(ask.data, '$.plays[0].events[0].question.text') AS question,
    json_extract(ask.data, '$.plays[0].events[0].question.answer') AS answer,
    json_extract(ask.data, '$.plays[0].events[0].question.choices') AS choices,
    json_extract(ask.data, '$.plays[0].events[0].question.category') AS category,
    ruled.asked IS NOT NULL AS stands,
    CASE
        WHEN ruled.asked IS NULL THEN 'taken back'
        WHEN ruled.seat IS NOT NULL THEN 'answered'
        WHEN ruled.died THEN 'dead'
        ELSE 'open'
    END AS outcome,
    ruled.seat AS answered_by_seat,
    ruled.misses
FROM journal AS ask
LEFT JOIN (
    SELECT
        asked,
        max(CASE event WHEN 'Answered' THEN seat END) AS seat,
        max(event = 'QuestionDied') AS died,
        sum(event = 'Missed') AS misses
    FROM (
        SELECT event, seat, max(CASE event WHEN 'QuestionAsked' THEN entry END)
            OVER (PARTITION BY game ORDER BY entry) AS asked
        FROM events
        WHERE event IN ('QuestionAsked', 'Answered', 'Missed', 'QuestionDied')
    )
    GROUP BY asked
) AS ruled ON ruled.asked = +ask.id  -- without the +, SQLite cannot index `ruled`
WHERE ask.kind = 'play' AND ask.command = 'ask';

CREATE VIEW presses AS
-- Every press as it arrived. No undo takes one away.
SELECT
    game,
    id AS entry,
    at,
    timecode,
    json_extract(data, '$.press.question') AS question_entry,
    json_extract(data, '$.press.seat') AS seat,
    json_extract(data, '$.press.outcome') AS outcome,
    CASE WHEN json_extract(data, '$.press.resolution_ns') IS NOT NULL
        THEN json_extract(data, '$.press.margin_ns') / 1000.0 END AS margin_us,
    json_extract(data, '$.press.clock') AS clock,
    json_extract(data, '$.press.resolution_ns') / 1000.0 AS resolution_us,
    json_extract(data, '$.press.device') AS device,
    json_extract(data, '$.press.flag') AS flag
FROM journal
WHERE kind IN ('play', 'press') AND json_type(data, '$.press') IS NOT NULL;

CREATE VIEW payouts AS
-- A prize that is withdrawn has a second row, below zero.
SELECT
    game, mode, entry, at, timecode, seat, name, why, cash, prize, prize_value,
    CASE event WHEN 'Paid' THEN coalesce(cents, 100 * cash) ELSE 0 END AS cash_cents,
    CASE event
        WHEN 'Paid' THEN 0 WHEN 'PrizeWon' THEN coalesce(cents, 100 * prize_value) ELSE -cents
    END AS prize_value_cents,
    currency, abandoned
FROM (
    SELECT
        events.game,
        contestants.mode,
        events.entry,
        events.at,
        events.timecode,
        events.seat,
        contestants.name,
        event,
        CASE event WHEN 'PrizeWithdrawn' THEN 'adjust'
            ELSE coalesce(json_extract(detail, '$.why'), 'first 21') END AS why,
        coalesce(json_extract(detail, '$.cash'), 0) AS cash,
        json_extract(detail, '$.prize') AS prize,
        CASE event WHEN 'PrizeWithdrawn' THEN -(json_extract(detail, '$.cents') / 100)
            ELSE coalesce(json_extract(detail, '$.value'), 0) END AS prize_value,
        json_extract(detail, '$.cents') AS cents,
        coalesce(nullif(json_extract(detail, '$.currency'), ''), contestants.currency) AS currency,
        contestants.abandoned
    FROM events
    LEFT JOIN contestants ON contestants.game = events.game AND contestants.seat = events.seat
    WHERE event IN ('Paid', 'PrizeWon', 'PrizeWithdrawn')
);

CREATE VIEW corrections AS
-- Every undo, redo and correction, even one that was itself taken back.
SELECT
    game, id AS entry, at, timecode, kind, command,
    json_extract(data, '$.text') AS reason, source, crew
FROM journal
WHERE kind IN ('correction', 'undo', 'redo');
