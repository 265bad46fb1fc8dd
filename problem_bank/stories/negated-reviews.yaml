# `opinions` lists the words of praise, then those of blame.
plain: {intro: The table holds labelled reviews., text: review}
films:
  intro: A cinema has labelled some short reviews of its films.
  text: review
  aspects: [plot, acting, music, ending, script, cast]
  opinions: [[good, clever, moving], [dull, weak, silly]]
restaurant:
  intro: A restaurant has labelled some comments from its guests.
  text: comment
  aspects: [soup, bread, fish, salad, sauce, cake]
  opinions: [[tasty, fresh, good], [bland, salty, bad]]
hotel:
  intro: A booking site has labelled some short reviews of hotels.
  text: review
  aspects: [room, lobby, pool, garden, bar, terrace]
  opinions: [[clean, quiet, pleasant], [dirty, noisy, shabby]]
