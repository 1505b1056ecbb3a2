# Write, review and refactor. After a first draft, the reviewer and the corrector take turns until one of them is content or
# three rounds have passed; then the refactorer tidies the last draft. The writer is outside the loop, where it cannot call
# exit_loop before there is a draft. It needs a real model to write code: `demo` only shows the route.
description: Writes code, has it reviewed, and tidies it
entry: pipeline

agents:
  pipeline:
    examples: ["A Python function that merges overlapping intervals"]
    type: sequential
    steps: [writer, improve, refactorer]

  writer:
    instruction: Write the code that the user asks for. Answer with the code alone.
    outputKey: code

  improve:
    type: loop
    steps: [reviewer, corrector]
    maxIterations: 3

  reviewer:
    instruction: |
      Review this code against the user's request:

      {code}

      If it is correct, call exit_loop. If not, list what must change, briefly.

  corrector:
    instruction: |
      Correct this code as the reviewer has just said. Answer with the code alone.

      {code}
    outputKey: code

  refactorer:
    instruction: |
      Make this code easier to read without changing what it does. Answer with the code and one sentence on how to use it.

      {code}
