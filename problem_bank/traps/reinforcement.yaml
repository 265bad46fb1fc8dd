discount-dropped:
  title: Discount left out
  why: >-
    You added the next state's value in full. It is already a sum of discounted rewards, so it looks
    finished, but all of them lie one step further away.
  avoid: Write $r + \gamma \times$ before you look up the next value.
reward-discounted:
  title: Immediate reward discounted
  why: You multiplied the reward by the discount too. It arrives with this action, and only what follows is discounted.
  avoid: Keep the reward outside the bracket that $\gamma$ multiplies.
updated-in-place:
  title: New values used within the sweep
  why: >-
    You used values that you had just updated. That variant also converges, but it gives other numbers
    than a sweep that computes every new value from the old ones.
  avoid: Write the new values in a second grid, and read only from the first.
actions-averaged:
  title: Actions averaged
  why: >-
    You took the mean over the actions, which evaluates a random policy. The agent cannot choose an
    action's outcome, but it does choose the action.
  avoid: Average over outcomes, and maximise over actions.
sarsa-for-q-learning:
  title: SARSA's target used for Q-learning
  why: >-
    You used the value of the action taken next. It is part of the episode, so it looks relevant, but
    Q-learning assumes the *best* next action, whatever the agent goes on to do.
  avoid: Take the maximum over the next state's row.
q-learning-for-sarsa:
  title: Q-learning's target used for SARSA
  why: >-
    You used the best value of the next state. SARSA learns about the policy that it follows, so it uses
    the action really taken, even an exploratory one.
  avoid: The name lists what it needs, which is state, action, reward, state and *action*.
stale-table:
  title: Old table used for a later step
  why: >-
    You read the next state's values from the starting table. It is the one that is printed, but an
    earlier step has already changed an entry of that row.
  avoid: Cross out each entry as you update it.
model-needed:
  title: Planning and learning confused
  why: >-
    Both kinds of method rest on the Bellman equation. Planning averages over known transition
    probabilities, and model-free learning replaces that average by sampled transitions.
  avoid: Look for a transition probability in the update rule.
reward-for-value:
  title: Reward taken for value
  why: >-
    Both say how good something is. A reward belongs to one step, and a value adds up all the discounted
    rewards that are expected to follow.
  avoid: Ask what happens after the next step.
discount-reversed:
  title: Effect of the discount reversed
  why: >-
    A larger discount sounds like more taken off. But $\gamma$ is the share that is *kept* at each step,
    so a larger one makes the future count for more.
  avoid: Try $\gamma = 0$, where only the next reward counts.
exploration-unneeded:
  title: Exploration overlooked
  why: >-
    Taking the best known action sounds optimal. But the estimates come from experience, and an action
    that is not tried keeps its wrong estimate.
  avoid: Ask how the agent could find out that another action is better.
optimal-policy-unique:
  title: Values and policy taken to settle together
  why: >-
    A greedy policy is read from the values, so the two seem to correspond one to one. But the policy
    depends only on which action is largest, and actions can tie.
  avoid: Change the values slightly, or make two actions equal, and see what happens to the policy.
