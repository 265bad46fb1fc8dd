# The `words` share substrings. A corpus takes some, and one of the `queries` is then segmented.
eating: {source: a menu, words: [eat, tea, seat, teas, east, sea, ate, seas], queries: [teases, estate, states, tastes, sates, eases, teats, asset, seats, estates, attests, setae]}
rhymes: {source: a rhyming game, words: [ring, sing, grin, sin, rig, sign, gin, rings], queries: [rising, grins, signs, siring, rigs, ringing, sings, singing, rinsing, gins, signing, sins]}
parking: {source: a car park's signs, words: [car, cart, art, arc, scar, cars, tar, star], queries: [carts, stars, start, tract, tarts, carats, scars, arcs, tsars, tartar, tracts, starts]}
phonics: {source: a first reading book, words: [hen, then, the, ten, net, when, new, hens], queries: [tenth, newest, teeth, whets, tents, sheen, tenths, nets, newt, teens, newts, tenets]}
weather: {source: a forecast, words: [low, slow, owl, snow, now, lows, own, sow], queries: [slows, snows, wools, swoon, owns, owls, sown, sows, swoons, solos, loons, wows]}
