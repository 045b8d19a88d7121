# The page's words in English. The syntax is Fluent's: https://projectfluent.org/fluent/guide/
#
# $side, $winner, $loser, $white and $black are the names of the colours on the screen. $white moves first.
# Backticks mark input and commands.

## Names

colour = { $colour ->
        [blue] Blue
        [white] White
       *[black] Black
    }
man = { $colour ->
        [blue] blue man
        [white] white man
       *[black] black man
    }
first-colour = { $white }
second-colour = { $black }
game-title = { $variant ->
       *[nine] Nine Men's Morris
        [twelve] Twelve Men's Morris
        [morabaraba] Morabaraba
        [lasker] Lasker Morris
    }
value = { $value ->
        [win] Win
        [draw] Draw
       *[loss] Loss
    }
value-letter = { $value ->
        [win] W
        [draw] D
       *[loss] L
    }
theme = { $theme ->
        [open-mill] An open mill
        [two-threats] Two threats
        [out-of-reach] A mill out of reach
        [overload] Too much to guard
        [zugzwang] Zugzwang
        [squeeze] A squeeze
        [lesser-evil] The lesser evil
        [running-mill] A running mill
        [blockade] A blockade
       *[any] Any theme
    }
ending = { $ending ->
        [two-men] { $side } has only two men left
        [blocked] { $side } has no move
        [full-board] the board is full
        [counter] the limit of moves without a capture is reached
       *[repetition] the position has occurred three times
    }
you = You
computer = Computer
player = Player { $number }
cancel = Cancel
close = Close
save = Save
delete = Delete
analyse = Analyse
paste = Paste
try-again = Try again
dismiss =
    .aria-label = Close the message

## The frame

too-old = This browser is too old for the board. It needs Safari 16.4, Chrome 111 or Firefox 121, or a later one.
views =
    .aria-label = Views
view-play = Play
view-analysis = Analysis
view-review = Review
view-practice = Practice
view-rules = Rules
language =
    .aria-label = Language
save-all = Save all to a file
load-all = Load such a file
unkept = This browser cannot keep your work: its storage is full or turned off.
backup-loaded = { $count ->
        [0] The file is loaded. This browser had all its studies already.
        [one] The file is loaded, with one new study under Earlier.
       *[other] The file is loaded, with { $count } new studies under Earlier.
    }
backup-spoilt = This is no file that “{ save-all }” has written, or it is damaged.
backup-newer = This file is from a later version of merels.

## The toolbar

toolbar =
    .aria-label = Rules and colours
game =
    .aria-label = Game
tournament = Tournament Morabaraba
tournament-difference = No sliding straight back, and short endgames
take-from-mills = Take from mills
    .title = A man in a mill may be taken like any other
flying = Flying
more-rules = …
    .aria-label = More rules
    .title = More rules
more-rules-title = More rules
return-ban = Return ban
return-ban-meaning = A man that has slid from one mill into another may not slide straight back.
endgame-limit = With three men left
endgame-choice = { $plies ->
        [0] No other limit
       *[other] Draw after { $moves } moves
    }
fly-after-placing = Fly only after placing
draws =
    .aria-label = Draw rules
    .title = A draw after this many moves by each side without a capture, or when a position occurs for the third time
draws-limited = { $repetition ->
        [true] Draw: { $moves } moves or repetition
       *[false] Draw: { $moves } moves only
    }
draws-unlimited = { $repetition ->
        [true] Draw: repetition only
       *[false] No draws
    }
colours =
    .aria-label = White and black men
    .title = White and black men

## The board

stage =
    .aria-label = Board
points =
    .aria-label = Points. Arrow keys move, Enter picks.
point-empty = empty
point-picked = picked up
point-target = destination
point-takeable = may be taken
point-last = last move
point-taken = just taken
mark = { $value ->
        [win] win
        [draw] draw
       *[loss] loss
    }
mark-from = { $mark } from { $from }
mark-played = played: { $mark }
mark-if-taken = { $mark } if taken
hand = { $side }: { $hand } in hand, { $count } on the board
on-board = { $count } on the board
turn = { $deed ->
        [place] { $side } to place
        [move] { $side } to move
        [fly] { $side } to fly
        [place-move] { $side } to place or move
        [place-fly] { $side } to place or fly
       *[take] Mill! { $side } takes a man
    }
over-won = { $winner } wins: { $ending }
over-drawn = Draw: { $ending }
thinking = { $side } is thinking…
last-move = { $deed ->
        [place] { $side } placed on { $to }.
        [move] { $side } moved from { $from } to { $to }.
        [place-take] { $side } placed on { $to } and took { $taken }.
        [move-take] { $side } moved from { $from } to { $to } and took { $taken }.
       *[take] { $side } took { $taken }.
    }
verdict-draw = Draw with best play
verdict-win = { $winner } wins { $distance }
distance-to-end = in { $count ->
        [one] 1 move
       *[other] { $count } moves
    }{ $exact ->
        [true] { "" }
       *[false] { " or more" }
    }
distance-to-capture = with a capture or the end within { $count ->
        [one] 1 move
       *[other] { $count } moves
    }
distance-unknown = with best play
quiet-moves = Quiet moves { $moves }
warning-banned = { $move } is banned
warning-repeats = { $move } repeats: a draw
warning-repeated = A third repetition draws
warning-limit = Draw in { $moves } { $plies ->
        [1] move
        [2] move
       *[other] moves
    }
tap-too-late = The position changed before that could be played.
tap-no-man-picked = Pick a man first.
tap-no-target = That man can go only to a yellow dot.
tap-banned = The man on { $from } has just left the mill on { $to }, and may not close it again at once.
tap-in-mill = { $point } stands in a mill, and is safe while { $side } has men outside mills.
tap-must-take = { $winner } has closed a mill, and must take one of { $loser }'s men.
tap-must-place = { $point } is not empty, and { $side } still has men to place.
tap-stuck = The man on { $point } cannot move: no point next to it is empty.
tap-not-yours = The man on { $point } is { $other }'s, but { $side } is to move.

## Play

play =
    .aria-label = Play
welcome = New here?
learn-rules = Learn the rules
easiest-opponent = Start easy
first-game = Play a first game
first-game-begun = The computer plays at level 1, its gentlest. Tap an empty point to place a man.
undo = Undo
hint = Hint
new-game = New game
rematch = Rematch
review-game = Review game
opponent =
    .aria-label = Opponent
friend = Friend
level =
    .aria-label = Level
level-number =
    .aria-label = Level from 1 to 12
beginner = Beginner
easy = Easy
medium = Medium
hard = Hard
hard-needs-repair = needs repair
hard-perfect = perfect
hard-not-yet = not yet perfect
hard-perfect-to = perfect to { $count } men
you-go =
    .aria-label = You go
go-first = 1st
go-second = 2nd
moves-played =
    .aria-label = Moves played
ask-new-game = Start again?
ask-rematch = Start a rematch?
ask-sides = Change sides?
ask-opponent = Change your opponent?
ask-rules = Change the rules?
ask-play-from = Play from this position?
ends-game = This ends the game on the board and starts a new one.
start-new-game = Start a new game
hint-move = Hint: { $move }.
hint-capture = Hint: take the man on { $point }.
hint-worth = { $exact ->
        [true] No move does better.
       *[false] Without the tables, this is a guess.
    }
result-draw = A draw
result-player = { $name } wins
result-you = You win
result-computer = The computer wins
game-unreadable = The stored game could not be read, so this is a new one.

## A study

study =
    .aria-label = Study
step-first = First move
step-back = Back
step-forward = Forward
step-last = Last move
step-to-game = Back to the game
past-draw = This plays on past a draw: { $ending }
best-line = Best line
best-play =
    .aria-label = Best play
    .data-empty = Won and lost positions have one.
play-out = Play it out
comment = Comment
comment-on-move = Comment on { $move }
comment-on-start = Comment on the start
marks =
    .aria-label = Mark
no-mark = None
promote = Promote
    .title = Put this side line in the place of the one that it leaves
ask-promote = Make this line the game?
promote-detail = The game as it was played becomes a side line, and its result is taken off.
delete-line = Delete
    .aria-label = Delete from here
ask-delete-line = Delete { $move }?
delete-line-detail = All that follows it goes too, and cannot be brought back.
delete-result-detail = This changes the game as it was played, and takes its result off.
tags = Tags
tags-title = Tags of the game
tags-help = One to a line. A record calls the first player White.
tags-fault = “{ $text }” must be a name of one word, a colon and a value.
earlier = Earlier
    .aria-label = Earlier studies
earlier-title = Earlier studies
earlier-help = A browser may clear what it keeps: Safari does after seven days without a visit. Save what you value.
earlier-none = This browser keeps no other study yet.
study-length = { $number ->
        [0] a position, { $time }
       *[other] to move { $number }, { $time }
    }
ask-delete-study = Delete this study?
delete-study-detail = Its moves and comments cannot be brought back.
new-study = This is a new study. The last one is kept under Earlier.
rules-misfit = The moves do not fit the new rules: { $fault }
keep-position = Keep only the position
copy =
    .aria-label = Copy
copy-position = Position
    .aria-label = Copy position
copy-fen = FEN
    .aria-label = Copy FEN
copy-record = Record
    .aria-label = Copy record
copy-link = Link
    .aria-label = Copy link
copy-frame = Embed
    .aria-label = Copy code to embed
whole-page = Open in merels
copied = Copied the { $what ->
        [position] position
        [fen] FEN
        [record] record
        [link] link
        [frame] code for your own page
       *[command] command
    }.
copied-names = In it, Blue is called White, and White is called Black.
copy-refused = Copying is not allowed here. This is the text: `{ $text }`
link-too-long = This study is too large for a link. Copy its record instead.
link-spoilt = This link is cut short or damaged, so copy it again.
link-no-puzzle = This link’s position is no puzzle: it has neither a win nor just one move that holds the draw.
link-cut = This link does not give all its rules, so it may have been cut short.
paste-title = Paste a position, a record or a link
paste-file =
    .aria-label = Or choose a file
open = Open
paste-no-moves = This holds no moves to review. A position can be pasted in Analysis.
paste-too-long = A record may be at most 8 MiB long.
paste-unreadable = This file cannot be read. Is it a folder?
which-game = Which of the { $count } games

## Analysis

ranking =
    .aria-label = Legal moves, best first
ranking-capture = { $ends ->
        [true] capture or end
       *[false] capture
    } within { $count ->
        [one] 1 move
       *[other] { $count } moves
    }
ranking-trap = grade { $grade }: { $losing } of { $count } replies lose
ranking-repetition = draws here by repetition
by-traps = Sort draws by traps
why = Why?
why-best = Why { $move }?
why-not = Why not { $move }?
set-up = Set up
play-on = Play from here
editor-title = Set up a position
editor-status = Tap a point to put a man down or lift it
put-down =
    .aria-label = Put down
to-move =
    .aria-label = To move
first-in-hand = { $white } in hand
second-in-hand = { $black } in hand
editor-counter = Quiet moves
owes-capture = A capture is owed
clear = Clear
start = Start
done = Done

## Review

review-question = Where was the game decided?
review-help = Paste a record, or drop its file on this page. Move lists, PGN, PlayOK and GoldToken are all read. Every move gets its exact value, and a file of several games gets a report.
first-wins = { $white } wins
second-wins = { $black } wins
strip =
    .aria-label = Value through the game
deciding-move =
    .aria-label = Deciding move
    .title = Deciding move
findings =
    .aria-label = Findings
held =
    .aria-label = What held
retry-first = Retry { $white }'s mistakes
retry-second = Retry { $black }'s mistakes
reviewed-move = Move { $number }: { $side } plays { $move }
reviewed-mistake = { reviewed-move }, and turns a { $before } into a { $after }
reviewed-loss = { $side } loses { $distance }
before-mistake = Before { $move }: { $side } could have kept the { $before }
after-move = After { $move }
course-decided = The game was decided at move { $number }: { $side }'s { $move } turned a { $before } into a { $after }.
course-no-moves = The record has no moves to value.
course-always-won = No move changed the value: { $winner } was winning from the start.
course-flawless = No move changed the value.
course-undecided = No move decided the game, though { $count ->
        [one] one
       *[other] { $count }
    } changed its value.
outcome-won = { $winner } has won: { $ending }.
outcome-drawn = It ended in a draw: { $ending }.
outcome-winning = { $winner } wins the final position with best play.
outcome-level = The final position is a draw with best play.

## The reasons of a review

reason-open-mill = An open mill: { $winner } closes it at once with { $capture }, and stays ahead.
reason-two-threats = Two threats at once: after { $threat }, { $winner } is ready to close a mill on { $point } and on { $other }. { $loser } cannot stop both, and { $capture } follows.
reason-open-and-close = A mill that opens and closes: { $threat } opens it, { $loser } cannot get to { $point }, and { $capture } closes it again.
reason-out-of-reach = A mill out of reach: after { $threat }, { $loser } cannot get to { $point } in time, and { $capture } follows.
reason-overload = Too much to guard: after { $threat }, { $loser } can stop the mill on { $point } only by allowing another, and { $capture } follows.
reason-zugzwang = Zugzwang: after { $threat }, { $loser } must move, and { $count ->
        [one] its only move
       *[other] each of its { $count } moves
    } lets { $winner } close a mill, as { $capture } does.
reason-squeeze = A squeeze: after { $threat }, { $loser } is down to { $count } moves, and does best to give up a man to { $capture }.
reason-lesser-evil = The lesser evil: { $loser } plays { $move } and allows { $capture }, since every move that stops that mill loses too.
reason-running-mill = A running mill: { $winner }'s man goes back and forth between { $from } and { $to }, and closes a mill each way ({ $there }, { $back }).
reason-blockade = A blockade: after { $last }, none of { $loser }'s { $men } men can move.
reason-long-blockade = A blockade: from { $since } on, { $loser } never has more than { $count } moves, and after { $last } none of its { $men } men can move.
reason-defence = { $holding ->
        [one] { $side } saves the draw with { $move }, and with no other move.
       *[other] { $side } saves the draw with { $holding } of its { $count } moves, such as { $move }.
    }
reason-any-defence = { $side } keeps the draw with any of its { $count } moves, such as { $move }.
reason-repetition = It brings the same position for the third time.
reason-missed-win = { $move } would have won.
reason-missed-win-in = { $move } would have won { distance-to-end }.
reason-guard = { $move } stops the mill on { $points }.
reason-threat = { $move } threatens to close a mill on { $points }.
reason-resistance = { $loser } loses whatever it plays, and { $move } holds out longest.
reason-slower = { $move } wins too, but { $ends ->
        [true] the end
       *[false] the next capture
    } comes { $count ->
        [one] 1 move
       *[other] { $count } moves
    } later.

## Notes on a record

note-past-limit = The limit of quiet moves drew the game at move { $number }. The record plays on, so the count starts again there.
note-past-repetition = The game was drawn by repetition at move { $number }. { $sanmill ->
        [true] The record plays on, as Sanmill does: it does not count the position right after the last placement.
       *[false] The record plays on, so it was probably played under other rules.
    }
note-past-draw = The record plays on past a draw at move { $number }.
note-owed-capture = Move { $number }, { $move }, closes a mill and still owes its capture, so it has no value yet.
note-other-winner = The record gives the result as a win for { $winner }, which the final position is not.
note-other-draw = The record gives the result as a draw, which the final position is not.
note-passed-over = The text `{ $text }` on line { $line } is passed over.
note-more-passed-over = More text is passed over, from line { $line } on.
note-game-on-each-line = Each line is read as a game of its own. If they are one game, number its moves.
note-game-type = The GameType tag is `{ $text }` and not `70,0`, so the game may have had other rules.
note-custom = The Variant tag is `Custom`: some rule differed from the standard ones, and the record does not say which.
note-too-many-moves = The game's lines have more than 50,000 moves together, so the last variations are kept as comments.
note-later-game = Game 1 cannot be read, so this is game { $game }.
note-misfit = A side line that cannot be played is kept as a comment.

## The report on a file of games

report-title = Report on { $count } games
report-progress =
    .aria-label = Valuing every move
report-player =
    .aria-label = Player
report-left-out = { $count ->
        [one] One game cannot be read, and is left out.
       *[other] { $count } games cannot be read, and are left out.
    }
report-tally = Games: { $games }. Mistakes: { $placing } in { $placements } placements, and { $moving } in { $moves } later moves.
report-recurring = Mistakes that recur
report-nothing-recurs = No position saw a mistake more than once.
report-times = { $count } times as { $side }: { $played }
report-held = The { $before } is held by: { $moves }
report-practise = Practise these
report-repertoire = Repertoire as { $side }
report-openings = Results by opening
report-opening = Opening
report-side = As
report-games = Games
report-won = Won
report-drawn = Drawn
report-lost = Lost
report-more = { $count } more
print = Print

## Practice

practice =
    .aria-label = Practice
practice-kind =
    .aria-label = Practise
puzzles = Puzzles
repertoire = Repertoire
take-back = Take back
show-move = Show move
next = Next
goal =
    .aria-label = Task
goal-only-move = Only move
goal-win = Win it
goal-win-in = Win in…
goal-hold = Hold it
men =
    .aria-label = Men
placing = Placing
puzzle-moves =
    .aria-label = Moves
difficulty =
    .aria-label = Difficulty
themes =
    .aria-label = Theme
task-only-move = Find the only winning move
task-win = Win this against perfect defence
task-win-in = Win { distance-to-end }
task-hold = Find the only move that holds the draw
task-mistake = { $count ->
        [0] Do better than { $move }
       *[other] Do better than { $move } ({ $count } more to come)
    }
puzzle-score = Solved at the first try: { $solved } of { $tried }
puzzle-difficulty = Difficulty { $difficulty } of 5
puzzle-looking = Looking for the next puzzle…
puzzle-turn = { $turn } and { $value }
puzzle-turn-in = { $turn } and win { distance-to-end }
puzzle-solved = Solved! { $how }
puzzle-only-win = That is the only winning move
puzzle-keeps = That keeps the { $value }
puzzle-failed = { $progress ->
        [slow] That wins, but not in time
        [repeated] That ends in a draw by repetition
        [lost] That loses
       *[drawn] That only draws
    }. Take it back and try again
puzzle-answer = { $move } { $worth ->
        [win] wins
        [draw] draws
       *[try] is the best try
    }.
go-on-with-mistakes = { $count ->
        [one] Go on with the last mistake
       *[other] Go on with the { $count } mistakes
    }
back-to-review = Back to the review

## The drill of a repertoire

drill =
    .aria-label = Repertoire
drill-title = Repertoire for { $side }
drill-none = Learn what to play
drill-help = A repertoire has one sound move at each of your turns, against the replies that people play. Have one made, or paste one as PGN.
drill-make-first = Make one for { $white }
drill-make-second = Make one for { $black }
drill-from-study = From the position in Analysis
drill-open-study = Drill the open study
drill-side =
    .aria-label = You play
drill-making = Making the repertoire, which takes some seconds…
drill-progress = { $known } of { $count } positions known, { $due } to repeat
drill-coverage = It covers { $shares } of the replies of levels 5, 7 and 9.
drill-next = Next line
drill-turn = { $turn }. What does your repertoire play?
drill-punish = { $move } is a mistake. How do you answer it?
drill-done = That is the end of this line
drill-empty = This repertoire has no move for { $side }
drill-wrong = { $move } { $value ->
        [loss] loses
        [draw] only draws
        [sound] is sound too
       *[unknown] is not it
    }. Your repertoire plays { $right }
drill-answer = Your repertoire plays { $move }.

## The tables

tables =
    .aria-label = Tables
tables-title = { $step ->
       *[tables] Tables for perfect play
        [distances] Distances to the end
        [repair] A table is damaged
    }
tables-use = { $step ->
       *[tables] Perfect play, analysis and review need the tables for these rules.
        [distances] With these, values read “wins in 7 moves”, and Hard wins as fast as can be.
        [repair] Hard and the values need it to be built again.
    }
tables-order = { $step ->
       *[tables] Build the tables
        [distances] Build the distances
        [repair] Repair the tables
    }
tables-doing = { $step ->
       *[tables] Building the tables
        [distances] Building the distances
        [repair] Repairing the tables
    }: { $progress }
tables-done = { $step ->
       *[tables] The tables are built.
        [distances] The distances are built.
        [repair] The tables are repaired.
    }
tables-done-for-others = The build for other rules has finished.
tables-stopped = The build has stopped. The next one goes on from its finished files.
tables-no-answer = no answer
tables-progress =
    .aria-label = Tables built
tables-of-others = These are for other rules.
tables-time = { $minutes ->
        [0] under a minute
        [1] about a minute
       *[other] about { $minutes } minutes
    }
tables-time-left = Time left: { tables-time }. You can play meanwhile.
tables-most-men = This server builds them for up to { $count } men a side.
tables-cost = That takes up to { $disk } of disk and { $memory } of memory, and { tables-time } on two cores.
tables-elsewhere = To build them, open the link that merels serve printed, or run this on its computer:
copy-command = Copy command
needs-tables = This needs { $distances ->
        [true] distances
       *[false] tables
    } that are not built yet.
needs-more-men = This needs the tables for { $count } men a side, but the server was started with `--men { $most }`. Start it without, or run `{ $command }`.
needs-what-site-lacks = This needs { $distances ->
        [true] distances to the end
       *[false] tables
    } that this site does not have.
needs-what-ban-lacks = Under the return ban, longer wins are counted only for up to four men a side.
get-tables = Get them

## Errors. $english is the server's own account.

server-gone = { $site ->
        [true] A part of this page could not be loaded. Check the connection, and reload it.
       *[false] The server does not answer. The page goes on as soon as `merels serve` is back.
    }
server-slow = { $site ->
        [true] Working it out…
       *[false] Waiting for the server…
    }
fetching = Fetching from the tables: { NUMBER($megabytes, minimumFractionDigits: 1) } MB so far…
error-host = { $fault ->
       *[unreachable] This needs a part of the tables that is not on this device yet, and their host cannot be reached.
        [status] The tables’ host answers with error { $status } for `{ $file }`.
        [no-ranges] The tables’ host does not send parts of files, which this page needs.
        [web-page] The tables’ host sends a web page in place of `{ $file }`.
        [short] The tables’ host keeps cutting `{ $file }` short.
        [damaged] `{ $file }` is damaged on the tables’ host, or on its way here.
    }
error-other = { $english }
error-no-puzzle = No such puzzle was found. Try another theme, other men or other rules.
error-too-large = This is too large for the server.
error-damaged = `{ $path }` is damaged. Repair it with `{ $command }`.
error-newer-format = `{ $path }` is from a later version of merels. Upgrade merels, or delete the file.
error-forbidden = Only the link that `merels serve` printed may start or cancel a build.
error-building = A build is running already. Wait for it, or cancel it.
error-disk = The build needs { $needed } of disk, but only { $free } is free.
error-memory = The build needs { $needed } of memory, but only { $free } is free.
fault-at = { $place ->
        [line-move] Line { $line }, move { $number }
        [line] Line { $line }
       *[move] Move { $number }
    }: { $cause }
fault-illegal = `{ $move }` is illegal: { $rule }
fault-setup = the position is not well formed: { $rule }
remedy-variant = All is legal in { $variant }.
remedy-take-from-mills = All is legal if men in mills may be taken.
remedy-return-ban = All is legal under the return ban.
flaw-no-move = { $english }
flaw-no-point = { $english }
flaw-misplaced = { $english }
flaw-brackets = { $english }
flaw-no-game = { $english }
flaw-no-side-to-move = { $english }
flaw-move-numbers = { $english }
flaw-numbering = { $english }
flaw-other-game = { $english }
flaw-too-long = { $english }
flaw-other = { $english }
illegal-game-over = the game is over: { $ending }
illegal-nothing-in-hand = it places a man, but { $side } has none in hand
illegal-must-place = it moves a man, but { $side } still has men in hand to place
illegal-no-man = { $side } has no man on { $point }
illegal-occupied = { $point } is not empty
illegal-too-many-to-fly = { $from } is not next to { $to }, and only a side with three men may fly
illegal-no-flying = { $from } is not next to { $to }, and these rules have no flying
illegal-early-flight = { $from } is not next to { $to }, and a side may fly only once its hand is empty
illegal-banned = the man on { $from } has just left the mill on { $to }, and may not close it again at once
illegal-must-capture = { $side } has closed a mill and must take a man
illegal-no-mill = it takes { $point }, but closes no mill
illegal-takes-from-mill = it takes { $point }, which stands in a mill while { $other } does not
setup-shared-point = both sides have a man on { $point }
setup-too-many = { $side } has { $count } men on the board and in hand, but a side has at most { $most }
setup-mover-too-few = the side to move needs at least two men, but { $side } has { $count }
setup-opponent-too-few = the side not to move needs at least three men, but { $side } has { $count }
setup-hands = { $side } cannot be to move with these men in hand: the first player has as many as the second on its turn, and one fewer after it
setup-no-man = { $side } moved last, so it must have a man on the board
setup-no-mill = { $side } owes a capture, but has no mill
setup-nothing-to-take = a capture is owed, but { $side } has no man to lose

## The rules

rules-title = How to play { $title }
rules-men = Each side has { $men } men, and { $white } begins. Three of your men in a row along a line are a mill.{ $has_diagonals ->
        [true] { " " }The four diagonals are lines like any other, for slides and for mills.
       *[false] { "" }
    }
rules-place-title = 1. Place
rules-place = Take turns to put a man on any empty point, until all are down.
rules-take-title = 2. Close a mill, and take a man
rules-take = Each time you close a mill, take one enemy man: just one, even if you close two mills at once. { $take_from_mills ->
        [true] Men in mills may be taken too.
       *[false] Men in mills are safe, unless the enemy has no others on the board.
    }
rules-slide-title = 3. Slide
rules-slide = { $moves_while_placing ->
        [true] On any turn, even with men in hand, you may instead move one man along a line, to the next point if it is empty. Tap the man first, and again to put it back.
       *[false] Once all are placed, move one man along a line, to the next point if it is empty.
    } You may open a mill and close it again.{ $return_ban ->
        [true] { " " }But a man that has slid from one mill into another may not slide straight back.
       *[false] { "" }
    }
rules-fly-title = 4. Fly
rules-fly = { $flight ->
        [none] Flying is off in the toolbar, so three men slide like any others. With it, they may go to any empty point.
        [early] Down to three men, board and hand together, you may move to any empty point.
        [late] Down to three men and none in hand, you may move to any empty point.
       *[usual] Down to three men, you may move to any empty point.
    }
rules-end-title = 5. Win
rules-end = You win when your opponent has two men left, or cannot move, as { $black } here.{ $full_board ->
        [loses] { " " }If nothing is taken, the last placement fills the board. Then { $white } has no move, and loses.
        [draws] { " " }If nothing is taken, the last placement fills the board. That is a draw.
       *[never] { "" }
    }
rules-draws-title = Draws
rules-draws = A slide or flight that takes nothing is quiet. Too many quiet moves in a row draw the game, and so may a position that comes up for the third time: the toolbar says which. A move is counted once both sides have had a turn.{ $short_endgames ->
        [true] { " " }Once a side is down to three men, fewer may draw: the count under the board shows how many.
       *[false] { "" }
    }
tips = Tips
tip-crossings = { $has_diagonals ->
        [true] Begin in a corner. With the diagonals, each lies on three lines.
       *[false] Begin on the crossings b4, d2, d6 and f4. They have four ways out; corners have two.
    }
tip-huddle = Do not chase an early mill. Men placed in a huddle are easily shut in.
tip-two-threats = Make two threats with one man. Only one can be blocked.
tip-running-mill = Aim for a man that leaves one mill by closing another: it takes on every turn.
tip-flying = Before you take the enemy down to three men, remember that they may then fly.
tip-review = After a game, Review finds the move that decided it.
