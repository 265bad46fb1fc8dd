# Independent observations from a `family` with one unknown parameter. `meaning` says what that parameter is.
seeds: {family: bernoulli, intro: A nursery sows some seeds., success: germinate, meaning: the probability that a seed germinates}
adverts: {family: bernoulli, intro: A shop shows an advert to some visitors., success: click on it, meaning: the probability of a click}
calls: {family: poisson, intro: A help line counts its calls in several hours., meaning: the mean number of calls in an hour}
typos: {family: poisson, intro: An editor counts the misprints in several chapters., meaning: the mean number in a chapter}
buses: {family: exponential, intro: "A commuter times several waits for a bus, in minutes.", meaning: the rate of buses per minute}
pumps: {family: exponential, intro: "A mine records how long several pumps last, in months.", meaning: the rate of failures per month}
scales: {family: gaussian, intro: "A chemist weighs one sample several times, in milligrams.", meaning: the true mass}
sonar: {family: gaussian, intro: "A boat takes several sonar readings at one spot, in metres.", meaning: the true depth}
