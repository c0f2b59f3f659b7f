audit:
  checks: {brd.lenses: off}
  kinds:
    Hazard: {prefixes: [HZ], in: brd, headings: [What can go wrong]}
    Safeguard: {prefixes: [SG], in: brd}
  rules:
    - {id: hazard-guarded, gate: brd, every: Hazard, covered_by: Safeguard, where: {Harm: Serious}}
    - {id: safeguard-needed, gate: brd, every: Safeguard, traces_to: Hazard}
    - {id: hazard-rated, gate: brd, every: Hazard, has_field: Harm, one_of: [Serious, Slight]}
