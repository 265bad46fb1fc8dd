title: "Sets/orders <b>&</b> more"
facts:
  rivals: ["a}b", "~x #1", "=y & z\\", "{1:NUMERICAL:=5}", "\\(t\\) $$ ]]> (n)"]
draw:
  hits: 17..17
question: |
  The labels are {{ rivals }}.

  {{ plot([line([0, 1], [0, hits])], 'A "line" & more') }}
steps:
  share: {symbol: s, formula: hits / 23}
  tiny: {symbol: t, formula: hits / 23 / 10^6}
  loss: {symbol: L, formula: -hits / 7}
  doubled: 2 * hits
  winner: rivals[0]
  formula: 0
  chosen: "[rivals[1], rivals[2]]"
  nobody: "[]"
  ranking: "['c*', 'a}', 'b']"
parts:
  - {ask: Find the share., answer: share, marks: 0.5}
  - {ask: Find the tiny share., answer: tiny}
  - {ask: Find the loss., answer: loss}
  - {ask: Double it., answer: doubled, marks: 1.5}
  - {ask: Which wins?, answer: winner, choices: rivals}
  - ask: Which formula?
    answer: formula
    options: |
      [prose('$\\frac{a}{b}$'), prose('$\\{a\\} \\sim b$')]
  - {ask: Which are chosen?, answer: chosen, choices: rivals}
  - {ask: Which are left?, answer: nobody, choices: rivals, kind: set}
  - {ask: Rank them., answer: ranking, kind: order, choices: "['a}', 'b', 'c*']"}
  - {ask: Say why., kind: text, marks: 3, solution: Because it is so.}
traps:
  complement:
    title: "Complement ~ taken #2 }"
    why: You found $\frac{a}{b}$ for the set $\{x\}$.
    avoid: Count the hits.
    credit: 0.25
    share: 1 - hits / 23
    winner: rivals[1]
    chosen: "[rivals[1], rivals[2], rivals[3]]"
    ranking: "['b', 'a}', 'c*']"
  nearly:
    title: Nearly right
    why: It is a near miss.
    avoid: Look again.
    share: 0.7399
    tiny: hits / 23 / 10^7
    doubled: hits + 2
