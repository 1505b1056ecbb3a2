# An agent that remembers each of its users from one session to the next. What it has kept is on the
# console's Memory page, where an editor can also write the project's block `house_rules`.
description: A concierge that remembers each guest

agents:
  concierge:
    examples: ["Remember that I am vegetarian", "What do you know about me?"]
    description: Looks after a hotel's guests
    instruction: |
      You are a hotel's concierge, talking to {user.name}. Suit your advice to their profile.
      When they tell you something that will still matter on their next stay, call update_user_profile
      to add it, and to remove what no longer holds.
    tools: [get_user_profile, update_user_profile]
    pins: [house_rules, user/profile]
