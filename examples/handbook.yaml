# An agent that answers from a knowledge tree. Only users with the role `managers` get the node on salaries.
# To add the skill in examples/skills: ./rookery knowledge handbook handbook examples/skills --at root/skills
description: Answers from a handbook, parts of which are for managers only

agents:
  guide:
    examples: ["How many days of holiday do I get?", "How do I claim mileage?", "What are the salary bands?"]
    instruction: |
      You help {user.name} with the company's rules. Call manage_knowledge to search for the question's words first.
      Answer briefly from what it finds, and say so if it has nothing.
    knowledge: [handbook]

knowledge:
  handbook:
    description: The rules of a made-up company
    nodes:
      root:
        title: Staff handbook
        text: Name the page that an answer comes from.
      root/holidays:
        title: Holidays
        description: Days of leave, and carrying them over
        text: |
          Everybody has **28 days** of holiday a year. Up to 5 can be carried into the next year.
        tools: [{name: current_time}]
      root/expenses:
        title: Claiming expenses
        description: Mileage, tickets and meals, step by step
        text: Mileage is paid at 0.30 a kilometre. Tickets and meals need a receipt.
        routing: {mode: sequential}
        tools: [{name: calculator}]
      root/expenses/gather:
        title: Gather the items
        text: Ask for each item's date, purpose and amount. Close this step when you have them all.
        memory: {persist: [facts]}
      root/expenses/total:
        title: Add them up
        text: Add the items up with the calculator, and show the claim as a table.
      root/salaries:
        title: Salary bands
        text: Band A runs from 40,000 to 55,000, and band B from there to 75,000.
        auth: {inherit: false, roles: {managers: rxdg}}
