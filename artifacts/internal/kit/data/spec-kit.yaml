signs: [{path: .specify, root: true}, {path: specs/*/spec.md, needs: [Story]}, {path: specs/*/tasks.md}]
folders: specs/
documents:
  prd: [specs/*/spec.md, specs/*/*/spec.md]
  feature: [specs/*/tasks.md, specs/*/*/tasks.md]
ignore: ["specs/{,_,.}{archive,archived,old,template,templates}/**"]
parked: '^\s*[-*+] \[~\]|^[^\pL]*~~|(?i)[(\[](deferred|removed|withdrawn|dropped|superseded|out of scope)[)\]]'
kinds:
  - name: Story
    in: [prd]
    id: US#
    prefix: '(?:US-?|(?i:User Stor(?:y|ies)|Histori?a de usu[aá]rio|História de usuário) |(?:用户故事|ユーザーストーリー) ?)'
    number: '\d+[a-z]?'
    unique: true
    defines: [{line: '^#+ +[^\pL\d]*{id}'}]
    fields:
      scenario: '^\s*\d+[.)] +\S|(?i)\bgiven\b|\bwhen\b.*\bthen\b'
  - name: FR
    in: [prd]
    id: FR-#
    prefix: FR-?
    number: '\d+(?:-\d{3}\b)?[a-z]?'
    unique: true
    defines: &leading
      - {line: '^\s*(?:[-*+]|#+|\|) *~*{id}~* *(?:[:：|(—–]|- )', not_under: '(?i)clarification|traceab|coverage|checklist|change ?log'}
  - {name: NFR, in: [prd], id: 'NFR-#', prefix: 'NFR-?', number: '\d+[a-z]?', unique: true, defines: *leading}
  - {name: SC, in: [prd], id: 'SC-#', prefix: 'SC-?', number: '\d+[a-z]?', unique: true, defines: *leading}
  - name: Question
    in: [prd]
    defines: [{line: '\[NEEDS CLARIFICATION[:：]', not_under: '(?i)checklist|execution|guidelines|completeness|for ai'}]
  - name: Task
    in: [feature]
    id: T#
    prefix: '(?:T-?|Task )'
    number: '\d+(?:\.\d+)?[a-z]?'
    defines: [{line: '^\s*[-*+] \[.\] +~*{id}'}, {line: '^#+ +{id}'}]
links:
  - {from: Task, to: [Story], verb: builds, text: '\[(US[^\]]*)\]'}
  - {from: Task, to: [Story], verb: builds, text: '^#.*', above: true, except: '(?i)\b(?:needed by|builds on|depends on|blocks|blocking|after|before|prerequisites? (?:for|of)|required (?:for|by))\b.*'}
  - {from: Task, to: [Story], verb: builds, text: '\(([^()]*US[^()]*)\)|\bper (US.*)', except: '(?i)\b(?:depends on|after|before|see)\b.*'}
  - {from: Task, to: [FR, NFR, SC], verb: serves, text: '.+'}
rules:
  - {id: prd.story-has-scenario, gate: prd, every: Story, hasfield: scenario, title: every story has a scenario, fix: write one as Given/When/Then}
  - {id: prd.sc-measurable, gate: prd, every: SC, measurable: true, title: every success criterion is measurable}
  - {id: prd.no-open-question, gate: prd, every: Question, forbidden: true, title: no question is left open, fix: answer it in the spec}
  - {id: plan.story-has-task, gate: plan, every: Story, coveredby: [Task], title: every story has ≥1 task, fix: "add a task with its tag, or mark the story (deferred)"}
