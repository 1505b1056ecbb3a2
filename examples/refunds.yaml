# Refunds with approval. Up to $50 is paid at once; more waits until somebody with the role `staff` approves it.
# `./rookery up` serves the pretend shop and sets SHOP_URL. docs/people.md has the calls that approve a refund.
description: Pays small refunds at once, and asks the staff about larger ones

toolServers:
  shop:
    url: ${var:SHOP_URL}
    tools:
      refund:
        approval:
          by: [staff]
          when: {argument: amount, operator: gt, value: 50}
          timeoutSeconds: 86400
        bind: {customer: "{user.id}"}   # neither the model nor the approver can send the money elsewhere
        onInterrupt: ask

agents:
  clerk:
    examples: ["Please refund $20 for order: A17", "Please refund $80 for order: A17"]
    instruction: |
      You handle refunds for {user.name}. If you lack the order's number or the amount, use ask_user.
      Then call refund, and tell them what came of it, with the reason if it was refused or changed.
    tools: [shop, ask_user]
