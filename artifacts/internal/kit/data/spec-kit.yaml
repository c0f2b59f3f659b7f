signs:
  - {path: .specify, root: true}
  - {path: specs/*/spec.md, needs: [Story]}
  - {path: "specs/*/{tasks,plan}.md"}
within: ["{,.specify/,docs/,doc/}{specs,features}", "{spec,.specs}", "*/specs/[0-9][0-9][0-9]-*"]
named_in: [{file: .specify/feature.json, folder: '"feature_directory" *: *"([^"]+)/[^"/]+/?"'}]
documents:
  prd: ["*/**/spec.md"]
  feature: ["*/**/tasks.md"]
ignore: ["**/{,_,.}{template,templates,checklists,contracts}", "{example,examples,sample,samples,openspec}/**"]
unscoped: specs/
scope: folder
status_in: [prd]
dropped: '^ *[-*+] \[~\]|{struck}'

patterns:
  story: '(?i:User[- ]Stor(?:y|ies)|Stor(?:y|ies)|Hist[oó]rias?(?: d[eo] usu[aá]rio)?|Récit(?: utilisateur)?|Histoire(?: utilisateur)?|Пользовательская история|История|用户故事|使用者故事|用戶故事|ユーザーストーリー|사용자 스토리) ?#?|US[- ]?|HU-?'
  task_id: '[^\pL\d(]{0,4}(?:\[[A-Z\d]{1,4}\] *)*\[?'
  # These sections of tasks.md name stories and tasks, and hold none.
  about_tasks: '(?i)^#+ [^:]*(?:format|dependenc|parallel|strategy|execution order|summary|notes|依赖|依存|의존)'
  aside: '(?i)\b(?:needed (?:by|for)|builds on|depends? on|blocks|blocking|after|before|see|prerequisites? (?:for|of)|required (?:for|by))\b[^()]{0,16}{story}\d[^)]*'

kinds:
  - name: Story
    in: [prd]
    id: US#
    prefix: '{story}'
    number: '\d+(?:\.\d+)?[a-zA-Z]?'
    unique: true
    keeps: '^#+ +{criteria}'
    resembles: '^#.*\((?i:Priority): ?P\d'
    defines:
      - {line: '{heading}(?:P\d ?[-—–:] ?)?{id}', not_under: '{restating}'}
      # In any other language, the priority tells a story.
      - {line: '{heading}(?P<word>\pL[^\d:(]{0,40}){number}.*[( ]P\d', unless: '^#+ +(?:N?FR|SC|Phase)', last_resort: true}
      - {line: '{lead}{id}{ends_id}', not_under: '{restating}|(?i)clarification', last_resort: true}
    fields:
      scenario: '^ *\d+[.)] +\S|{gherkin}|{criteria}'
    maybe_fields:
      scenario: '^ *[-*+|] '
  - name: NFR
    in: [prd]
    id: NFR-#
    prefix: '(?:NFR|RNF|ENF)-?'
    number: '{long_number}'
    unique: true
    defines: &leading
      - &defined {line: '{lead}{id}{ends_id}', not_under: &elsewhere '{restating}|(?i)^#+ +(?:clarifications|.*checklist)'}
      - &named {line: '{entry}(?:\[.\] )?\[?{id}\]? ', not_under: *elsewhere, weak: true}
  - {name: SC, in: [prd], id: 'SC-#', prefix: '(?:SC-?|C[ES]-)', number: '{long_number}', unique: true, defines: *leading}
  - name: FR
    in: [prd]
    id: FR-#
    prefix: FR-?
    number: '{long_number}'
    unique: true
    defines:
      - *defined
      - *named
      # A preset, or another language, has its own prefix.
      - {line: '{lead}(?P<word>[A-Z]{1,4}-?)(?P<n>\d+[a-z]?){ends_id}', unless: '{lead}(?:NFR|RNF|ENF|SC|US|P\d)', under: '^#{2,}.*{requirements}', last_resort: true}
  - name: Question
    in: [prd]
    mark: true
    defines: [{line: '\[NEEDS CLARIFICATION:', unless: '(?i)specific question|resolved|→ ?A:', not_under: '(?i)checklist|execution|guidelines|completeness|for ai'}]
  - name: Task
    in: [feature]
    id: T#
    prefix: '(?:T|TASK|TSK)-?|Task '
    number: '(?:[A-Z]{1,4}-?)?\d+(?:[.-]\d+)*(?:-?[a-zA-Z]\d?)?'
    defines:
      - {line: '{box}{task_id}{id}'}
      - {line: '^#+ +(?:\[.\] )?{task_id}{id}'}
      - {line: '{box}(?P<n>\d+(?:\.\d+)*[a-z]?)[.:)]? ', last_resort: true}
      - {line: '{lead}{id}', not_under: '{about_tasks}', last_resort: true}
      # A box with no ID is a task only if it names a story, or stands under one.
      - {line: '{box}.*\[{story}\d', outside: true}
      - {line: '{box}\S', outside: true, under: '^#.*{story}\d', not_under: '{about_tasks}|(?i)checkpoint|checklist|definition of done|{criteria}'}

links:
  - {from: Task, to: [Story], verb: builds, text: '\[([^\[\]]*{story}\d[^\[\]]*)\]|^ *(?:[-*+] +)?(?:User )?Stor(?:y|ies): *(.+)', column: '(?i)stor(?:y|ies)|^US$', except: '{aside}'}
  - {from: Task, to: [Story], verb: builds, text: '^#.*|^\pL.*', above: true, except: '{aside}', not_under: '{about_tasks}'}
  - {from: Task, to: [Story], verb: builds, text: '\(([^()]*{story}\d[^()]*)\)|\bper (US.*)', except: '{aside}', unless: '{denial}'}
  - {from: Task, to: [FR, NFR, SC], verb: serves, text: '.+'}
  - {from: Task, to: [FR], verb: serves, text: '^#.*', above: true}
  - {from: Task, to: [SC, NFR], verb: serves, text: '^#.*', above: true}
  - {from: Task, to: [Story], verb: builds, text: '.+', not_under: '{about_tasks}', unless: '{about_tasks}', mention: true}

rules:
  - {id: prd.story-has-scenario, gate: prd, every: Story, has_field: scenario, title: every story has a scenario, fix: write one as Given/When/Then}
  - {id: prd.sc-measurable, gate: prd, every: SC, measurable: true, title: every success criterion is measurable}
  - {id: prd.no-open-question, gate: prd, every: Question, forbidden: true, title: no question is left open, fix: answer it in the spec}
  - {id: plan.story-has-task, gate: plan, every: Story, covered_by: Task, title: every story has ≥1 task, fix: "add a task with its tag, or mark the story (deferred)"}
