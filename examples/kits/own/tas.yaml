audit:
  kit:
    name: cards
    within: [work]
    documents:
      prd: ["work/*/wishes.md"]
      feature: ["work/*/cards.md"]
    scope: folder
    unscoped: work/
    kinds:
      - name: Wish
        in: [prd]
        id: "Wish #"
        defines: [{line: "{heading}{id}"}]
        prefix: "Wish "
      - {name: Card, in: [feature], id: "Card #", defines: [{line: '{box}{id}\.'}]}
    links:
      - from: Card
        to: [Wish]
        text: "Grants:(.+)"
        verb: grants
    rules:
      - {id: plan.wish-has-card, gate: plan, every: Wish, covered_by: Card}
