# Product extraction: the text of an offer goes in, and JSON that fits the schema comes out. An answer that does not fit
# goes back to the model with the reason. `demo` finds the price and the currency; the rest needs a real model.
description: Turns the text of an offer into a product record
entry: extractor

agents:
  extractor:
    examples: ["Trailblazer 28 backpack, now 89.90 EUR, in stock"]
    instruction: |
      The user gives you the text of one offer from a shop. Extract the product. Take only what the text says,
      and leave out what it does not say.
    history: none
    outputSchema:
      type: object
      required: [name, price, currency]
      additionalProperties: false
      properties:
        name: {type: string, maxLength: 200}
        price: {type: number, minimum: 0, description: "What it costs now, not a former price"}
        currency: {type: string, pattern: "^[A-Z]{3}$", description: The ISO 4217 code}
        brand: {type: string}
        inStock: {type: boolean}
