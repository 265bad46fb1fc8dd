# `pairs` are [source, target], by level.
spelling:
  intro: A spelling checker compares what was typed with a word in its dictionary.
  easy: [[teh, the], [adn, and], [cta, cat], [hte, he], [wya, way], [fo, for], [ot, out]]
  standard: [[wrod, word], [form, from], [tehn, ten], [acr, care], [thn, than], [dose, does], [nite, net], [raed, red]]
  hard: [[wierd, weird], [graet, grate], [thier, there], [acress, cars], [peice, price], [untill, unit]]
speech:
  intro: A speech recogniser's output is compared, letter by letter, with the word that was spoken.
  easy: [[sea, see], [ate, at], [two, too], [ear, are], [new, no], [one, won], [or, oar]]
  standard: [[pair, pear], [sale, sail], [knew, net], [tea, team], [wear, were], [hour, our], [root, rut], [sun, soon]]
  hard: [[steal, stale], [write, right], [brake, break], [plane, plain], [course, cars], [flour, flow]]
scanning:
  intro: A word read from a scanned page is compared with the word that was printed.
  easy: [[cot, cat], [rn, run], [arn, am], [lid, hid], [tin, in], [bam, ban], [il, ill]]
  standard: [[corn, com], [clog, dog], [bum, burn], [tirne, tie], [rnap, map], [hat, heat], [fail, tall], [lose, close]]
  hard: [[modem, model], [dear, clear], [rnouse, muse], [earn, yearns], [tirne, timer], [vvord, words]]
