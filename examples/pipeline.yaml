# Write, review and refactor. The writer and the reviewer take turns until the reviewer is content or three rounds have
# passed; then the refactorer tidies the last draft. It needs a real model to write code: `demo` only shows the route.
description: Writes code, has it reviewed, and tidies it
entry: pipeline

agents:
  pipeline:
    examples: ["A Python function that merges overlapping intervals"]
    type: sequential
    steps: [improve, refactorer]

  improve:
    type: loop
    steps: [writer, reviewer]
    maxIterations: 3

  writer:
    instruction: |
      Write the code that the user asks for. If the reviewer has answered since their request, correct your
      last draft as the reviewer says. Answer with the code alone.
    outputKey: code

  reviewer:
    instruction: |
      Review this code against the user's request:

      {code}

      If it is correct, call exit_loop. If not, list what must change, briefly.

  refactorer:
    instruction: |
      Make this code easier to read without changing what it does. Answer with the code and one sentence on how to use it.

      {code}
