kind: AdaptiveDialog
modelDescription: TBD
beginDialog:
  kind: OnRecognizedIntent
  id: main
  intent:
    triggerQueries:
      - I lost my card
      - replace my library card
  actions:
    - kind: SendActivity
      id: explain
      activity: Bring proof of address to the front desk for a new card.
