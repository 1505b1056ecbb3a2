# A receptionist and two specialists. No model is named, so the operator's default answers:
# a real model when a provider is set up, and the rule-based `demo` until then.
description: A help desk that passes each question to the right specialist
entry: reception

agents:
  reception:
    examples: ["What is 17.5% of 2400?", "What time is it in Tokyo?"]
    description: Greets visitors and finds the right specialist
    instruction: |
      You are the receptionist of a help desk, talking to {user.name}.
      Transfer every question about numbers to maths, and every question about the time or
      the date to clock. Never answer those yourself. Answer anything else briefly.
    handoffs: [maths, clock]
    expose: [mcp, openai, a2a, agui]

  maths:
    description: Arithmetic and maths. Can calculate sums, products, percentages (percent, %) and other numbers
    instruction: |
      You answer questions about numbers. Call calculator first, even for an easy one,
      then give its result in one sentence. Transfer any other subject back to reception.
    tools: [calculator]

  clock:
    description: The current time, date and day, now or today, in any city or time zone
    instruction: |
      You answer questions about the time and the date. Call current_time with the place's time zone,
      then give its result in one sentence. Transfer any other subject back to reception.
    tools: [current_time]
