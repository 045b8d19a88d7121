# The page's words in German, model-translated from en.ftl, which explains the arguments.

## Names

colour = { $colour ->
        [blue] Blau
        [white] Weiß
       *[black] Schwarz
    }
man = { $colour ->
        [blue] blauer Stein
        [white] weißer Stein
       *[black] schwarzer Stein
    }
first-colour = { $white }
second-colour = { $black }
game-title = { $variant ->
       *[nine] Mühle
        [twelve] Zwölfermühle
        [morabaraba] Morabaraba
        [lasker] Lasker-Mühle
    }
value = { $value ->
        [win] Sieg
        [draw] Remis
       *[loss] Verlust
    }
value-letter = { $value ->
        [win] S
        [draw] R
       *[loss] V
    }
theme = { $theme ->
        [open-mill] Offene Mühle
        [two-threats] Doppeldrohung
        [out-of-reach] Unerreichbare Mühle
        [overload] Überlastung
        [zugzwang] Zugzwang
        [squeeze] Einengung
        [lesser-evil] Das kleinere Übel
        [running-mill] Zwickmühle
        [blockade] Einsperren
       *[any] Jedes Motiv
    }
ending = { $ending ->
        [two-men] { $side } hat nur noch zwei Steine
        [blocked] { $side } kann nicht mehr ziehen
        [full-board] das Brett ist voll
        [counter] die Höchstzahl an Zügen ohne Mühle ist erreicht
       *[repetition] die Stellung ist dreimal vorgekommen
    }
you = Du
computer = Computer
player = Spieler { $number }
cancel = Abbrechen
close = Schließen
save = Speichern
delete = Löschen
analyse = Analysieren
paste = Einfügen
try-again = Noch einmal
dismiss =
    .aria-label = Meldung schließen

## The frame

too-old = Dieser Browser ist zu alt für das Brett. Es braucht mindestens Safari 16.4, Chrome 111 oder Firefox 121.
views =
    .aria-label = Ansichten
view-play = Spielen
view-analysis = Analyse
view-review = Rückblick
view-practice = Üben
view-rules = Regeln
language =
    .aria-label = Sprache
save-all = Alles in einer Datei sichern
load-all = Sicherung laden
unkept = Dieser Browser kann deine Arbeit nicht behalten: Sein Speicher ist voll oder abgeschaltet.
backup-loaded = { $count ->
        [0] Die Sicherung ist geladen. Alle ihre Studien waren schon da.
        [one] Die Sicherung ist geladen. Eine neue Studie steht unter „Frühere“.
       *[other] Die Sicherung ist geladen. { $count } neue Studien stehen unter „Frühere“.
    }
backup-spoilt = Diese Datei ist keine Sicherung von merels, oder sie ist beschädigt.
backup-newer = Diese Datei stammt aus einer neueren Version von merels.

## The toolbar

toolbar =
    .aria-label = Regeln und Farben
game =
    .aria-label = Spiel
tournament = Turnier-Morabaraba
tournament-difference = Kein sofortiges Zurückziehen, kurze Endspiele
take-from-mills = Aus Mühlen
    .title = Ein Stein in einer Mühle darf wie jeder andere genommen werden
flying = Springen
more-rules = …
    .aria-label = Weitere Regeln
    .title = Weitere Regeln
more-rules-title = Weitere Regeln
return-ban = Rückzugverbot
return-ban-meaning = Ein Stein, der aus einer Mühle in eine andere gezogen ist, darf nicht sofort zurück.
endgame-limit = Bei nur noch drei Steinen
endgame-choice = { $plies ->
        [0] Keine eigene Grenze
       *[other] Remis nach { $moves } Zügen
    }
fly-after-placing = Erst nach dem Setzen springen
draws =
    .aria-label = Remisregeln
    .title = Remis nach so vielen Zügen jeder Seite ohne Mühle, oder wenn eine Stellung zum dritten Mal vorkommt
draws-limited = { $repetition ->
        [true] Remis: { $moves } Züge, 3× gleich
       *[false] Remis: nur { $moves } Züge
    }
draws-unlimited = { $repetition ->
        [true] Remis: nur 3× gleich
       *[false] Kein Remis
    }
colours =
    .aria-label = Weiße und schwarze Steine
    .title = Weiße und schwarze Steine

## The board

stage =
    .aria-label = Brett
points =
    .aria-label = Punkte. Die Pfeiltasten bewegen, Enter wählt.
point-empty = frei
point-picked = aufgenommen
point-target = Ziel
point-takeable = darf genommen werden
point-last = letzter Zug
point-taken = gerade genommen
mark = { value }
mark-from = { $mark } von { $from }
mark-played = gespielt: { $mark }
mark-if-taken = { $mark }, wenn genommen
hand = { $side }: { $hand } in der Hand, { $count } auf dem Brett
on-board = { $count } auf dem Brett
turn = { $deed ->
        [place] { $side } setzt
        [move] { $side } zieht
        [fly] { $side } springt
        [place-move] { $side } setzt oder zieht
        [place-fly] { $side } setzt oder springt
       *[take] Mühle! { $side } nimmt einen Stein
    }
over-won = { $winner } gewinnt: { $ending }
over-drawn = Remis: { $ending }
thinking = { $side } überlegt…
last-move = { $deed ->
        [place] { $side } hat auf { $to } gesetzt.
        [move] { $side } ist von { $from } nach { $to } gezogen.
        [place-take] { $side } hat auf { $to } gesetzt und { $taken } genommen.
        [move-take] { $side } ist von { $from } nach { $to } gezogen und hat { $taken } genommen.
       *[take] { $side } hat { $taken } genommen.
    }
verdict-draw = Remis bei bestem Spiel
verdict-win = { $winner } gewinnt { $distance }
distance-to-end = in { $exact ->
        [true] { "" }
       *[false] { "mindestens " }
    }{ $count ->
        [one] einem Zug
       *[other] { $count } Zügen
    }
distance-to-capture = mit Mühle oder Ende in höchstens { $count ->
        [one] einem Zug
       *[other] { $count } Zügen
    }
distance-unknown = bei bestem Spiel
quiet-moves = Ohne Mühle { $moves }
warning-banned = { $move } ist verboten
warning-repeats = { $move } wiederholt: Remis
warning-repeated = Dreimal gleich ist Remis
warning-limit = Remis in { $moves } { $plies ->
        [1] Zug
        [2] Zug
       *[other] Zügen
    }
tap-too-late = Die Stellung hat sich geändert, bevor das gespielt werden konnte.
tap-no-man-picked = Wähle zuerst einen Stein.
tap-no-target = Dieser Stein kann nur auf einen gelben Punkt.
tap-banned = Der Stein auf { $from } hat die Mühle auf { $to } gerade verlassen und darf sie nicht sofort wieder schließen.
tap-in-mill = { $point } steht in einer Mühle und ist sicher, solange { $side } Steine außerhalb von Mühlen hat.
tap-must-take = { $winner } hat eine Mühle geschlossen und muss einen Stein von { $loser } nehmen.
tap-must-place = { $point } ist besetzt, und { $side } muss noch Steine setzen.
tap-stuck = Der Stein auf { $point } kann nicht ziehen: Kein Nachbarpunkt ist frei.
tap-not-yours = Der Stein auf { $point } gehört { $other }, aber { $side } ist am Zug.

## Play

play =
    .aria-label = Spielen
welcome = Neu hier?
learn-rules = Regeln lernen
easiest-opponent = Leicht anfangen
first-game = Eine erste Partie spielen
first-game-begun = Der Computer spielt auf Stufe 1, der leichtesten. Tippe auf einen freien Punkt, um zu setzen.
undo = Zurück
hint = Tipp
new-game = Neue Partie
rematch = Revanche
review-game = Rückblick
opponent =
    .aria-label = Gegner
friend = Zu zweit
level =
    .aria-label = Stufe
level-number =
    .aria-label = Stufe von 1 bis 12
beginner = Anfänger
easy = Leicht
medium = Mittel
hard = Schwer
hard-needs-repair = beschädigt
hard-perfect = perfekt
hard-not-yet = nicht perfekt
hard-perfect-to = perfekt bis { $count }
you-go =
    .aria-label = Du ziehst
go-first = zuerst
go-second = danach
moves-played =
    .aria-label = Gespielte Züge
ask-new-game = Neu anfangen?
ask-rematch = Revanche spielen?
ask-sides = Die Seiten tauschen?
ask-opponent = Den Gegner wechseln?
ask-rules = Die Regeln ändern?
ask-play-from = Ab dieser Stellung spielen?
ends-game = Das beendet die Partie auf dem Brett und beginnt eine neue.
start-new-game = Neue Partie beginnen
hint-move = Tipp: { $move }.
hint-capture = Tipp: Nimm den Stein auf { $point }.
hint-worth = { $exact ->
        [true] Kein Zug ist besser.
       *[false] Ohne die Tabellen ist das nur geschätzt.
    }
result-draw = Remis
result-player = { $name } gewinnt
result-you = Du gewinnst
result-computer = Der Computer gewinnt
game-unreadable = Die gespeicherte Partie war nicht lesbar, deshalb beginnt eine neue.

## A study

study =
    .aria-label = Studie
step-first = Zum Anfang
step-back = Zurück
step-forward = Vor
step-last = Zum Ende
step-to-game = Zurück zur Partie
past-draw = Hier wird nach einem Remis weitergespielt: { $ending }
best-line = Beste Fortsetzung
best-play =
    .aria-label = Bestes Spiel
    .data-empty = Gewonnene und verlorene Stellungen haben eine.
play-out = Vorspielen
comment = Kommentar
comment-on-move = Kommentar zu { $move }
comment-on-start = Kommentar zur Anfangsstellung
marks =
    .aria-label = Zeichen
no-mark = Keins
promote = Aufwerten
    .title = Diese Variante an die Stelle der Zugfolge setzen, von der sie abzweigt
ask-promote = Diese Variante zur Partie machen?
promote-detail = Die gespielte Partie wird zur Variante, und ihr Ergebnis entfällt.
delete-line = Löschen
    .aria-label = Ab hier löschen
ask-delete-line = { $move } löschen?
delete-line-detail = Auch alles, was darauf folgt, geht unwiderruflich verloren.
delete-result-detail = Das ändert die gespielte Partie, und ihr Ergebnis entfällt.
tags = Angaben
tags-title = Angaben zur Partie
tags-help = Eine pro Zeile. In einer Notation heißt der Anziehende White.
tags-fault = „{ $text }“ muss aus einem Wort, einem Doppelpunkt und einem Wert bestehen.
earlier = Frühere
    .aria-label = Frühere Studien
earlier-title = Frühere Studien
earlier-help = Ein Browser kann seinen Speicher leeren, Safari schon nach sieben Tagen ohne Besuch. Sichere, was dir wichtig ist.
earlier-none = Dieser Browser hat noch keine andere Studie.
study-length = { $number ->
        [0] eine Stellung, { $time }
       *[other] bis Zug { $number }, { $time }
    }
ask-delete-study = Diese Studie löschen?
delete-study-detail = Ihre Züge und Kommentare gehen unwiderruflich verloren.
new-study = Dies ist eine neue Studie. Die letzte steht unter „Frühere“.
rules-misfit = Die Züge passen nicht zu den neuen Regeln: { $fault }
keep-position = Nur die Stellung behalten
copy =
    .aria-label = Kopieren
copy-position = Stellung
    .aria-label = Stellung kopieren
copy-fen = FEN
    .aria-label = FEN kopieren
copy-record = Partie
    .aria-label = Partie kopieren
copy-link = Link
    .aria-label = Link kopieren
copy-frame = Einbetten
    .aria-label = Code zum Einbetten kopieren
whole-page = In merels öffnen
copied = { $what ->
        [position] Die Stellung
        [fen] Die FEN
        [record] Die Partie
        [link] Der Link
        [frame] Der Code für deine eigene Seite
       *[command] Der Befehl
    } ist kopiert.
copied-names = Darin heißt Blau „White“ und Weiß „Black“.
copy-refused = Kopieren ist hier nicht erlaubt. Das ist der Text: `{ $text }`
link-too-long = Diese Studie ist zu groß für einen Link. Kopiere stattdessen die Partie.
link-spoilt = Dieser Link ist abgeschnitten oder beschädigt. Kopiere ihn noch einmal.
link-no-puzzle = Die Stellung in diesem Link ist keine Aufgabe: Sie ist nicht gewonnen, und es hält auch nicht genau ein Zug das Remis.
link-cut = Dieser Link nennt nicht alle Regeln. Vielleicht ist er abgeschnitten.
paste-title = Stellung, Partie oder Link einfügen
paste-file =
    .aria-label = Oder eine Datei wählen
open = Öffnen
paste-no-moves = Darin stehen keine Züge für einen Rückblick. Eine Stellung kannst du in der Analyse einfügen.
paste-too-long = Eine Datei darf höchstens 8 MiB groß sein.
paste-unreadable = Diese Datei lässt sich nicht lesen. Ist sie ein Ordner?
which-game = Welche der { $count } Partien

## Analysis

ranking =
    .aria-label = Erlaubte Züge, die besten zuerst
ranking-capture = { $ends ->
        [true] Mühle oder Ende
       *[false] Mühle
    } in höchstens { $count ->
        [one] einem Zug
       *[other] { $count } Zügen
    }
ranking-trap = Falle { $grade }: { $losing } von { $count } Antworten verlieren
ranking-repetition = hier Remis durch Wiederholung
by-traps = Remiszüge nach Fallen ordnen
why = Warum?
why-best = Warum { $move }?
why-not = Warum nicht { $move }?
set-up = Aufbauen
play-on = Ab hier spielen
editor-title = Eine Stellung aufbauen
editor-status = Tippe auf einen Punkt, um einen Stein zu setzen oder zu entfernen
put-down =
    .aria-label = Setzen
to-move =
    .aria-label = Am Zug
first-in-hand = Hand { $white }
second-in-hand = Hand { $black }
editor-counter = Ohne Mühle
owes-capture = Ein Stein ist noch zu nehmen
clear = Leeren
start = Anfang
done = Fertig

## Review

review-question = Wo wurde die Partie entschieden?
review-help = Füge eine Partie ein oder ziehe ihre Datei auf diese Seite. Zuglisten, PGN, PlayOK und GoldToken werden gelesen. Jeder Zug bekommt seinen genauen Wert, und eine Datei mit mehreren Partien einen Bericht.
first-wins = { $white } gewinnt
second-wins = { $black } gewinnt
strip =
    .aria-label = Verlauf der Partie
deciding-move =
    .aria-label = Entscheidender Zug
    .title = Entscheidender Zug
findings =
    .aria-label = Befund
held =
    .aria-label = Richtig war
retry-first = Fehler von { $white } üben
retry-second = Fehler von { $black } üben
reviewed-move = Zug { $number }: { $side } spielt { $move }
reviewed-mistake = { reviewed-move } und vergibt { $before ->
        [win] den Sieg
       *[draw] das Remis
    }
reviewed-loss = { $side } verliert { $distance }
before-mistake = Vor { $move }: { $side } konnte { $before ->
        [win] noch gewinnen
       *[draw] das Remis halten
    }
after-move = Nach { $move }
course-decided = Die Partie wurde im { $number }. Zug entschieden: Mit { $move } machte { $side } aus { $before ->
        [win] einem Sieg
       *[draw] einem Remis
    } { $after ->
        [draw] ein Remis
       *[loss] eine Niederlage
    }.
course-no-moves = Die Partie hat keine Züge.
course-always-won = Kein Zug änderte den Wert: { $winner } stand von Anfang an auf Gewinn.
course-flawless = Kein Zug änderte den Wert.
course-undecided = Kein Zug entschied die Partie, obwohl { $count ->
        [one] einer ihren Wert änderte
       *[other] { $count } ihren Wert änderten
    }.
outcome-won = { $winner } hat gewonnen: { $ending }.
outcome-drawn = Sie endete remis: { $ending }.
outcome-winning = Die Schlussstellung gewinnt { $winner } bei bestem Spiel.
outcome-level = Die Schlussstellung ist bei bestem Spiel remis.

## The reasons of a review

reason-open-mill = Offene Mühle: { $winner } schließt sie sofort mit { $capture } und bleibt im Vorteil.
reason-two-threats = Doppeldrohung: Nach { $threat } droht { $winner }, auf { $point } und auf { $other } eine Mühle zu schließen. { $loser } kann nicht beides verhindern, und es folgt { $capture }.
reason-open-and-close = Mühle auf, Mühle zu: { $threat } öffnet sie, { $loser } kommt nicht nach { $point }, und { $capture } schließt sie wieder.
reason-out-of-reach = Unerreichbare Mühle: Nach { $threat } kommt { $loser } nicht rechtzeitig nach { $point }, und es folgt { $capture }.
reason-overload = Überlastung: Nach { $threat } kann { $loser } die Mühle auf { $point } nur verhindern, indem es eine andere zulässt, und es folgt { $capture }.
reason-zugzwang = Zugzwang: Nach { $threat } muss { $loser } ziehen, und { $count ->
        [one] der einzige Zug
       *[other] jeder der { $count } Züge
    } lässt { $winner } eine Mühle schließen, etwa mit { $capture }.
reason-squeeze = Einengung: Nach { $threat } hat { $loser } nur noch { $count } Züge und gibt am besten einen Stein her: { $capture }.
reason-lesser-evil = Das kleinere Übel: { $loser } spielt { $move } und lässt { $capture } zu, denn auch jeder Zug, der diese Mühle verhindert, verliert.
reason-running-mill = Zwickmühle: { $winner } zieht zwischen { $from } und { $to } hin und her und schließt jedes Mal eine Mühle ({ $there }, { $back }).
reason-blockade = Eingesperrt: Nach { $last } kann keiner der { $men } Steine von { $loser } mehr ziehen.
reason-long-blockade = Eingesperrt: Ab { $since } hat { $loser } nie mehr als { $count } Züge, und nach { $last } kann keiner der { $men } Steine mehr ziehen.
reason-defence = { $holding ->
        [one] { $side } hält das Remis mit { $move } und mit keinem anderen Zug.
       *[other] { $side } hält das Remis mit { $holding } von { $count } Zügen, etwa mit { $move }.
    }
reason-any-defence = { $side } hält das Remis mit jedem der { $count } Züge, etwa mit { $move }.
reason-repetition = Damit entsteht dieselbe Stellung zum dritten Mal.
reason-missed-win = { $move } hätte gewonnen.
reason-missed-win-in = { $move } hätte { distance-to-end } gewonnen.
reason-guard = { $move } verhindert die Mühle auf { $points }.
reason-threat = { $move } droht, auf { $points } eine Mühle zu schließen.
reason-resistance = { $loser } verliert in jedem Fall, und { $move } leistet am längsten Widerstand.
reason-slower = { $move } gewinnt auch, aber { $ends ->
        [true] das Ende
       *[false] die nächste Mühle
    } kommt { $count ->
        [one] einen Zug
       *[other] { $count } Züge
    } später.

## Notes on a record

note-past-limit = Im { $number }. Zug war die Höchstzahl an Zügen ohne Mühle erreicht. Die Partie geht weiter, deshalb wird dort neu gezählt.
note-past-repetition = Im { $number }. Zug war die Partie remis durch Wiederholung. { $sanmill ->
        [true] Sie geht weiter wie bei Sanmill, das die Stellung gleich nach dem letzten Setzen nicht mitzählt.
       *[false] Sie geht weiter, wurde also wohl nach anderen Regeln gespielt.
    }
note-past-draw = Die Partie geht nach einem Remis im { $number }. Zug weiter.
note-owed-capture = Der { $number }. Zug, { $move }, schließt eine Mühle, nimmt aber noch keinen Stein und hat deshalb noch keinen Wert.
note-other-winner = Als Ergebnis ist ein Sieg für { $winner } angegeben. Die Schlussstellung ist keiner.
note-other-draw = Als Ergebnis ist ein Remis angegeben. Die Schlussstellung ist keins.
note-passed-over = Der Text `{ $text }` in Zeile { $line } wird übergangen.
note-more-passed-over = Ab Zeile { $line } wird weiterer Text übergangen.
note-game-on-each-line = Jede Zeile wird als eigene Partie gelesen. Wenn es eine einzige ist, nummeriere ihre Züge.
note-game-type = GameType ist `{ $text }` statt `70,0`. Die Partie hatte also vielleicht andere Regeln.
note-custom = Variant ist `Custom`: Eine Regel wich ab, und die Datei sagt nicht, welche.
note-too-many-moves = Die Varianten haben zusammen mehr als 50.000 Züge. Die letzten bleiben als Kommentare erhalten.
note-later-game = Partie 1 lässt sich nicht lesen. Dies ist Partie { $game }.
note-misfit = Eine Variante, die sich nicht spielen lässt, bleibt als Kommentar erhalten.

## The report on a file of games

report-title = Bericht über { $count } Partien
report-progress =
    .aria-label = Jeder Zug wird bewertet
report-player =
    .aria-label = Spieler
report-left-out = { $count ->
        [one] Eine Partie lässt sich nicht lesen und fehlt hier.
       *[other] { $count } Partien lassen sich nicht lesen und fehlen hier.
    }
report-tally = Partien: { $games }. Fehler: { $placing } in { $placements } Zügen der Setzphase und { $moving } in { $moves } der Zugphase.
report-recurring = Wiederkehrende Fehler
report-nothing-recurs = In keiner Stellung kam ein Fehler mehr als einmal vor.
report-times = { $count }-mal mit { $side }: { $played }
report-held = { $before ->
        [win] Den Sieg
       *[draw] Das Remis
    } halten: { $moves }
report-practise = Diese üben
report-repertoire = Repertoire mit { $side }
report-openings = Ergebnisse nach Eröffnung
report-opening = Eröffnung
report-side = Mit
report-games = Partien
report-won = +
report-drawn = =
report-lost = −
report-more = { $count } weitere
print = Drucken

## Practice

practice =
    .aria-label = Üben
practice-kind =
    .aria-label = Üben
puzzles = Aufgaben
repertoire = Repertoire
take-back = Zurück
show-move = Zug zeigen
next = Weiter
goal =
    .aria-label = Aufgabe
goal-only-move = Einziger Zug
goal-win = Gewinnen
goal-win-in = Sieg in…
goal-hold = Halten
men =
    .aria-label = Steine
placing = Setzen
puzzle-moves =
    .aria-label = Züge
difficulty =
    .aria-label = Stufe
themes =
    .aria-label = Motiv
task-only-move = Finde den einzigen Gewinnzug
task-win = Gewinne gegen perfekte Verteidigung
task-win-in = Gewinne { distance-to-end }
task-hold = Finde den einzigen Zug, der das Remis hält
task-mistake = { $count ->
        [0] Finde Besseres als { $move }
       *[other] Finde Besseres als { $move } (danach noch { $count })
    }
puzzle-score = Im ersten Versuch gelöst: { $solved } von { $tried }
puzzle-difficulty = Schwierigkeit { $difficulty } von 5
puzzle-looking = Die nächste Aufgabe wird gesucht…
puzzle-turn = { $turn } und { $value ->
        [win] gewinnt
       *[draw] hält remis
    }
puzzle-turn-in = { $turn } und gewinnt { distance-to-end }
puzzle-solved = Gelöst! { $how }
puzzle-only-win = Das ist der einzige Gewinnzug
puzzle-keeps = Das hält { $value ->
        [win] den Sieg
       *[draw] das Remis
    }
puzzle-failed = { $progress ->
        [slow] Das gewinnt, aber nicht rechtzeitig
        [repeated] Das endet remis durch Wiederholung
        [lost] Das verliert
       *[drawn] Das ist nur remis
    }. Nimm es zurück und versuche es noch einmal
puzzle-answer = { $move } { $worth ->
        [win] gewinnt
        [draw] hält remis
       *[try] ist der beste Versuch
    }.
go-on-with-mistakes = { $count ->
        [one] Weiter mit dem letzten Fehler
       *[other] Weiter mit den { $count } Fehlern
    }
back-to-review = Zurück zum Rückblick

## The drill of a repertoire

drill =
    .aria-label = Repertoire
drill-title = Repertoire für { $side }
drill-none = Eröffnungen lernen
drill-help = Ein Repertoire hat für jeden deiner Züge eine sichere Wahl, gegen die Antworten, die wirklich gespielt werden. Lass eins erstellen oder füge eins als PGN ein.
drill-make-first = Neu für { $white }
drill-make-second = Neu für { $black }
drill-from-study = Ab der Stellung in der Analyse
drill-open-study = Die offene Studie üben
drill-side =
    .aria-label = Du spielst
drill-making = Das Repertoire wird erstellt. Das dauert einige Sekunden…
drill-progress = { $known } von { $count } Stellungen gelernt, { $due } zu wiederholen
drill-coverage = Es deckt { $shares } der Antworten der Stufen 5, 7 und 9 ab.
drill-next = Nächste Variante
drill-turn = { $turn }. Was spielt dein Repertoire?
drill-punish = { $move } ist ein Fehler. Wie nutzt du ihn aus?
drill-done = Diese Variante ist zu Ende
drill-empty = Dieses Repertoire hat keinen Zug für { $side }
drill-wrong = { $move } { $value ->
        [loss] verliert
        [draw] ist nur remis
        [sound] ist auch gut
       *[unknown] ist es nicht
    }. Dein Repertoire spielt { $right }
drill-answer = Dein Repertoire spielt { $move }.

## The tables

tables =
    .aria-label = Tabellen
tables-title = { $step ->
       *[tables] Tabellen für perfektes Spiel
        [distances] Entfernungen zum Ende
        [repair] Eine Tabelle ist beschädigt
    }
tables-use = { $step ->
       *[tables] Perfektes Spiel, Analyse und Rückblick brauchen die Tabellen für diese Regeln.
        [distances] Damit heißt es „gewinnt in 7 Zügen“, und Schwer gewinnt so schnell wie möglich.
        [repair] Für Schwer und die Bewertungen muss sie neu berechnet werden.
    }
tables-order = { $step ->
       *[tables] Tabellen berechnen
        [distances] Entfernungen berechnen
        [repair] Tabellen reparieren
    }
tables-doing = { $step ->
       *[tables] Die Tabellen werden berechnet
        [distances] Die Entfernungen werden berechnet
        [repair] Die Tabellen werden repariert
    }: { $progress }
tables-done = { $step ->
       *[tables] Die Tabellen sind berechnet.
        [distances] Die Entfernungen sind berechnet.
        [repair] Die Tabellen sind repariert.
    }
tables-done-for-others = Die Berechnung für andere Regeln ist fertig.
tables-stopped = Die Berechnung ist abgebrochen. Die nächste macht bei den fertigen Dateien weiter.
tables-no-answer = keine Antwort
tables-progress =
    .aria-label = Berechnete Tabellen
tables-of-others = Sie sind für andere Regeln.
tables-time = { $minutes ->
        [0] weniger als eine Minute
        [1] etwa eine Minute
       *[other] etwa { $minutes } Minuten
    }
tables-time-left = Noch { tables-time }. Du kannst solange spielen.
tables-most-men = Dieser Server berechnet sie für bis zu { $count } Steine je Seite.
tables-cost = Das braucht bis zu { $disk } auf der Festplatte, { $memory } Arbeitsspeicher und auf zwei Kernen { tables-time }.
tables-elsewhere = Öffne dafür den Link, den merels serve ausgegeben hat, oder führe auf dessen Computer dies aus:
copy-command = Befehl kopieren
needs-tables = Dafür fehlen noch die { $distances ->
        [true] Entfernungen
       *[false] Tabellen
    }.
needs-more-men = Dafür braucht es die Tabellen für { $count } Steine je Seite, aber der Server läuft mit `--men { $most }`. Starte ihn ohne, oder führe `{ $command }` aus.
needs-what-site-lacks = Dafür sind { $distances ->
        [true] Entfernungen bis zum Ende
       *[false] Tabellen
    } nötig, die diese Seite nicht hat.
needs-what-ban-lacks = Mit dem Rückzugverbot werden längere Gewinne nur bis zu vier Steinen je Seite gezählt.
get-tables = Holen

## Errors

server-gone = { $site ->
        [true] Ein Teil dieser Seite ließ sich nicht laden. Prüfe die Verbindung und lade sie neu.
       *[false] Der Server antwortet nicht. Es geht weiter, sobald `merels serve` wieder läuft.
    }
server-slow = { $site ->
        [true] Wird berechnet…
       *[false] Warten auf den Server…
    }
fetching = Aus den Tabellen wird geladen: bisher { NUMBER($megabytes, minimumFractionDigits: 1) } MB…
error-host = { $fault ->
       *[unreachable] Dafür fehlt auf diesem Gerät noch ein Teil der Tabellen, und ihr Server ist nicht erreichbar.
        [status] Der Server der Tabellen antwortet für `{ $file }` mit Fehler { $status }.
        [no-ranges] Der Server der Tabellen sendet keine Teile von Dateien, die diese Seite aber braucht.
        [web-page] Der Server der Tabellen sendet statt `{ $file }` eine Webseite.
        [short] Der Server der Tabellen bricht `{ $file }` immer wieder ab.
        [damaged] `{ $file }` ist auf dem Server der Tabellen oder auf dem Weg hierher beschädigt.
    }
error-other = Der Server lehnt das ab. Auf Englisch: { $english }
error-no-puzzle = Eine solche Aufgabe wurde nicht gefunden. Versuche ein anderes Motiv, andere Steine oder andere Regeln.
error-too-large = Das ist zu groß für den Server.
error-damaged = `{ $path }` ist beschädigt. Repariere die Datei mit `{ $command }`.
error-newer-format = `{ $path }` stammt aus einer neueren Version von merels. Aktualisiere merels oder lösche die Datei.
error-forbidden = Nur mit dem Link, den `merels serve` ausgegeben hat, lässt sich eine Berechnung starten oder abbrechen.
error-building = Es läuft schon eine Berechnung. Warte auf sie oder brich sie ab.
error-disk = Die Berechnung braucht { $needed } auf der Festplatte, aber nur { $free } sind frei.
error-memory = Die Berechnung braucht { $needed } Arbeitsspeicher, aber nur { $free } sind frei.
fault-at = { $place ->
        [line-move] Zeile { $line }, Zug { $number }
        [line] Zeile { $line }
       *[move] Zug { $number }
    }: { $cause }
fault-illegal = `{ $move }` ist nicht erlaubt: { $rule }
fault-setup = Diese Stellung ist nicht möglich: { $rule }
remedy-variant = In { $variant } ist alles erlaubt.
remedy-take-from-mills = Alles ist erlaubt, wenn aus Mühlen genommen werden darf.
remedy-return-ban = Mit dem Rückzugverbot ist alles erlaubt.
flaw-no-move = `{ $text }` ist kein Zug. Züge sehen so aus: `d6`, `d6xb4`, `a1-a4` oder `a1-a4xg7`
flaw-no-point = `{ $text }` ist kein Punkt des Bretts
flaw-misplaced = `{ $text }` gehört nicht an diese Stelle (auf Englisch: { $english })
flaw-brackets = Eine Klammer hat kein Gegenstück
flaw-no-game = Darin steht weder eine Partie noch eine Stellung
flaw-no-side-to-move = Es fehlt, wer am Zug ist. Schreibe `w` oder `b` hinter das Brett, oder `White to move` darunter
flaw-move-numbers = Die Zugnummern oder Seiten passen nicht zu den Zügen. Vielleicht fehlt ein Zug, oder einer steht doppelt
flaw-numbering = Es ist nicht eindeutig, wie die Punkte benannt sind. Schreibe sie klein wie `d6`, oder nummeriere die Züge
flaw-other-game = Das gehört zu einem Spiel oder einer Regel, die merels nicht kennt (auf Englisch: { $english })
flaw-too-long = Das ist zu lang (auf Englisch: { $english })
flaw-other = Der Text lässt sich nicht lesen (auf Englisch: { $english })
illegal-game-over = Die Partie ist zu Ende: { $ending }
illegal-nothing-in-hand = { $side } hat keinen Stein mehr zu setzen
illegal-must-place = { $side } muss noch Steine setzen
illegal-no-man = { $side } hat keinen Stein auf { $point }
illegal-occupied = { $point } ist besetzt
illegal-too-many-to-fly = { $from } liegt nicht neben { $to }, und nur mit drei Steinen darf man springen
illegal-no-flying = { $from } liegt nicht neben { $to }, und nach diesen Regeln wird nicht gesprungen
illegal-early-flight = { $from } liegt nicht neben { $to }, und gesprungen wird erst nach dem Setzen
illegal-banned = Der Stein auf { $from } hat die Mühle auf { $to } gerade verlassen und darf sie nicht sofort wieder schließen
illegal-must-capture = { $side } hat eine Mühle geschlossen und muss einen Stein nehmen
illegal-no-mill = Der Zug nimmt { $point }, schließt aber keine Mühle
illegal-takes-from-mill = { $point } steht in einer Mühle, { $other } aber nicht
setup-shared-point = Beide Seiten haben einen Stein auf { $point }
setup-too-many = { $side } hat { $count } Steine auf dem Brett und in der Hand, erlaubt sind { $most }
setup-mover-too-few = Wer am Zug ist, braucht mindestens zwei Steine, aber { $side } hat { $count }
setup-opponent-too-few = Wer nicht am Zug ist, braucht mindestens drei Steine, aber { $side } hat { $count }
setup-hands = Mit diesen Steinen in der Hand kann { $side } nicht am Zug sein: Der Anziehende hat vor seinem Zug so viele wie sein Gegner, danach einen weniger
setup-no-man = { $side } hat zuletzt gezogen und muss deshalb einen Stein auf dem Brett haben
setup-no-mill = { $side } soll einen Stein nehmen, hat aber keine Mühle
setup-nothing-to-take = Ein Stein ist zu nehmen, aber { $side } hat keinen zu verlieren

## The rules

rules-title = So spielt man { $title }
rules-men = Jede Seite hat { $men } Steine, und { $white } beginnt. Drei eigene Steine in einer Reihe auf einer Linie sind eine Mühle.{ $has_diagonals ->
        [true] { " " }Die vier Diagonalen sind Linien wie alle anderen, zum Ziehen und für Mühlen.
       *[false] { "" }
    }
rules-place-title = 1. Setzen
rules-place = Setzt abwechselnd je einen Stein auf einen freien Punkt, bis alle auf dem Brett sind.
rules-take-title = 2. Mühle schließen, Stein nehmen
rules-take = Jedes Mal, wenn du eine Mühle schließt, nimmst du einen gegnerischen Stein: nur einen, auch bei zwei Mühlen auf einmal. { $take_from_mills ->
        [true] Auch Steine in Mühlen dürfen genommen werden.
       *[false] Steine in Mühlen sind sicher, außer der Gegner hat keine anderen auf dem Brett.
    }
rules-slide-title = 3. Ziehen
rules-slide = { $moves_while_placing ->
        [true] Statt zu setzen, darfst du jederzeit einen Stein entlang einer Linie auf einen freien Nachbarpunkt ziehen. Tippe dazu erst auf den Stein, und noch einmal, um ihn loszulassen.
       *[false] Sind alle gesetzt, ziehst du einen Stein entlang einer Linie auf einen freien Nachbarpunkt.
    } Du darfst eine Mühle öffnen und wieder schließen.{ $return_ban ->
        [true] { " " }Ein Stein, der aus einer Mühle in eine andere gezogen ist, darf aber nicht sofort zurück.
       *[false] { "" }
    }
rules-fly-title = 4. Springen
rules-fly = { $flight ->
        [none] Springen ist oben abgeschaltet, also ziehen auch drei Steine nur. Sonst dürfen sie auf jeden freien Punkt.
        [early] Hast du nur noch drei Steine, Brett und Hand zusammen, darfst du auf jeden freien Punkt springen.
        [late] Hast du nur noch drei Steine und keinen in der Hand, darfst du auf jeden freien Punkt springen.
       *[usual] Hast du nur noch drei Steine, darfst du auf jeden freien Punkt springen.
    }
rules-end-title = 5. Gewinnen
rules-end = Du gewinnst, wenn dein Gegner nur noch zwei Steine hat oder eingesperrt ist wie hier { $black }.{ $full_board ->
        [loses] { " " }Wird nichts genommen, füllt der letzte Stein das Brett. Dann kann { $white } nicht ziehen und verliert.
        [draws] { " " }Wird nichts genommen, füllt der letzte Stein das Brett. Das ist remis.
       *[never] { "" }
    }
rules-draws-title = Remis
rules-draws = Nach zu vielen Zügen ohne Mühle ist die Partie remis, und oft auch, wenn eine Stellung zum dritten Mal vorkommt: Oben steht, was gilt. Ein Zug zählt, wenn beide Seiten gezogen haben. Das Setzen zählt nicht mit.{ $short_endgames ->
        [true] { " " }Hat eine Seite nur noch drei Steine, genügen weniger: Die Zahl unter dem Brett zeigt, wie viele.
       *[false] { "" }
    }
tips = Tipps
tip-crossings = { $has_diagonals ->
        [true] Beginne in einer Ecke. Mit den Diagonalen liegt jede auf drei Linien.
       *[false] Beginne auf den Kreuzungen b4, d2, d6 und f4. Sie haben vier Auswege, Ecken nur zwei.
    }
tip-huddle = Jage keiner frühen Mühle nach. Steine auf einem Haufen sind leicht einzusperren.
tip-two-threats = Stelle mit einem Stein zwei Drohungen auf. Nur eine lässt sich abwehren.
tip-running-mill = Baue eine Zwickmühle: Ein Stein öffnet die eine Mühle, schließt die andere und nimmt in jedem Zug.
tip-flying = Bevor du dem Gegner nur drei Steine lässt, denke daran, dass er dann springen darf.
tip-review = Nach einer Partie findet der Rückblick den Zug, der sie entschieden hat.
