# A writer and a researcher who work together by mail. The writer asks for the facts, waits for the reply, and writes
# them up. `demo` sends the mail and looks up real figures; it takes a real model to write well.
# You can also write to either of them from your own mailbox: see docs/mail.md.
description: A writer who gets the facts from a researcher by mail
entry: writer

agents:
  writer:
    examples: ["Write a short piece on what 12% of 850 is"]
    description: Writes short pieces
    instruction: |
      You write short, clear pieces for {user.name}. You know no facts or figures yourself.
      Begin each piece by calling send_email to researcher, and ask for them. If the reply leaves something open,
      ask again in the same thread. Then write the piece.
    mailTo: [researcher]
    limits: {mails: 5, replySeconds: 300}

  researcher:
    description: Researches facts and figures, works out numbers and percentages, and looks up the time and date
    instruction: |
      Answer with a short list of facts. Work out every number with the calculator, and look up every date with
      current_time. Say which facts you could not check.
    tools: [calculator, current_time]
