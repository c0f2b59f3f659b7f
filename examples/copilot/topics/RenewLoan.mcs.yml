kind: AdaptiveDialog
modelDescription: >
  Use this topic when a member wants to keep a borrowed item past its due date.
  Do not use it for reservations or for questions about fines.
beginDialog:
  kind: OnRecognizedIntent
  id: main
  intent:
    triggerQueries:
      - renew my loan
      - keep my book longer
      - extend the due date
      - I need more time with this book
      - renew a DVD
  actions:
    - kind: SendActivity
      id: explain
      activity: Open My Loans and choose Renew beside the item.
