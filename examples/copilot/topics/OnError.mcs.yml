kind: AdaptiveDialog
beginDialog:
  kind: OnError
  id: main
  actions:
    - kind: SendActivity
      id: say
      activity: Something went wrong. Please ask at the front desk.
