title: 'Concepts: Reinforcement learning'
like: patterns/concepts
facts:
  pool:
    - right: Q-learning's target uses the best action in the next state, whichever action is taken there.
      wrong: Q-learning's target uses the action that is taken in the next state, whichever is best there.
      why: Q-learning is off-policy. It takes the maximum over the next actions, while SARSA uses the one really taken.
      trap: sarsa-for-q-learning
    - right: With a fixed exploration rate, SARSA learns the values of the exploring policy that it follows.
      wrong: With a fixed exploration rate, SARSA learns the values of the optimal greedy policy.
      why: SARSA is on-policy. Its targets include the exploratory actions, so its values include their cost.
      trap: q-learning-for-sarsa
    - right: Q-learning can be run without knowing the transition probabilities.
      wrong: Value iteration can be run without a model of the transition probabilities.
      why: Value iteration averages over the outcomes of each action, so it needs a model. Q-learning uses sampled transitions instead.
      trap: model-needed
    - right: A state with a negative immediate reward can have a higher value than one with a positive reward.
      wrong: Of two states, the one with the higher immediate reward can be relied on to have the higher value.
      why: A value includes all later rewards. A costly state may lie next to the goal, and a rewarding one next to a pit.
      trap: reward-for-value
    - right: Raising the discount factor $\gamma$ towards 1 gives distant rewards more weight.
      wrong: Lowering the discount factor $\gamma$ towards 0 gives distant rewards more weight.
      why: A reward $k$ steps later is multiplied by $\gamma^k$, which grows with $\gamma$.
      trap: discount-reversed
    - right: With $\gamma = 0.9$, a reward of 1 at every step for ever has a return of 10.
      wrong: With $\gamma = 0.9$, a reward of 1 at every step for ever has an infinite return.
      why: The return is the geometric series $1 + \gamma + \gamma^2 + \ldots = 1/(1 - \gamma)$.
      trap: discount-dropped
    - right: An agent that always acts greedily on its estimates risks missing the best action for good.
      wrong: An agent that always acts greedily on its estimates finds the best action, given enough time.
      why: If the best action starts with a low estimate, a greedy agent may not try it again, and the estimate stays low.
      trap: exploration-unneeded
    - right: An $\epsilon$-greedy agent picks an action at random with probability $\epsilon$.
      wrong: An $\epsilon$-greedy agent picks its best known action with probability $\epsilon$.
      why: The small probability $\epsilon$ is for exploring. The rest of the time the agent exploits what it knows.
      trap: exploration-unneeded
    - right: The Bellman optimality equation maximises over actions and averages over next states.
      wrong: The Bellman optimality equation averages over actions and maximises over next states.
      why: The agent chooses its action, so it takes the best. The environment chooses the outcome, so that is averaged.
      trap: actions-averaged
    - right: In value iteration, the greedy policy can be optimal before the values have converged.
      wrong: In value iteration, the greedy policy can be optimal only after the values have converged.
      why: The policy depends on which action is best and not on by how much, and that order usually settles early.
      trap: optimal-policy-unique
    - right: A finite discounted MDP has one optimal value function, and may have several optimal policies.
      wrong: A finite discounted MDP has one optimal policy, and may have several optimal value functions.
      why: The optimal values are the unique solution of the Bellman equation. Where two actions tie, either gives an optimal policy.
      trap: optimal-policy-unique
    - right: With $\alpha = 1$, a Q-learning update replaces the old value by the target.
      wrong: With $\alpha = 0.5$, a Q-learning update replaces the old value by half the target.
      why: The update moves a share $\alpha$ of the way from the old value to the target. At 0.5 it gives their mean, and at 1 the target.
      trap: learning-rate-dropped
    - right: In an MDP, once the current state and action are known, earlier states tell nothing more about the next state.
      wrong: In an MDP, once the current state and action are known, nothing is left uncertain about the next state.
      why: The Markov property says that the history adds no information. The transition may still be random.
      trap: markov-assumption-misread
traps: [sarsa-for-q-learning, q-learning-for-sarsa, model-needed, reward-for-value, discount-reversed, discount-dropped,
  exploration-unneeded, actions-averaged, optimal-policy-unique, learning-rate-dropped, markov-assumption-misread]
