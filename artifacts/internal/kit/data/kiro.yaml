signs: [{path: .kiro/specs, root: true}]
within: [.kiro/specs]
documents:
  prd: [".kiro/specs/**/{requirements,bugfix}.md"]
  sad: [.kiro/specs/**/design.md]
  feature: [.kiro/specs/**/tasks.md]
ignore: [".kiro/specs/{,_,.}{template,templates}"]
unscoped: .kiro/specs/
scope: folder
status_in: [prd, sad]

patterns:
  requirement: '(?i:Requirement|Requisito|Requerimiento|Exigence|Anforderung|Wymaganie|Требование|Вимога|Yêu cầu|Req\.?|需求|要件|要求|요구 ?사항|R)[ -]?'
  # The label of a citation, as in "_Requirements: 1.1_" and "Validates: Requirements 1.1".
  label: '(?:\pL{0,6}{requirements}\pL{0,4}(?: \pL+)?|(?i:Reqs?|Validates|Valida|Valide|Covers|Implements|Satisfies|Addresses)|验证|驗證|検証|검증)'
  cited: '(?:^[ *+-]*|[_*(])(?:(?i:related|linked) )?{label}[_*]* ?:(.+)|\b(?:Validates|Requirements?|Req\.?) ((?:Requirements? )?\d+[A-Z]?\.\d[^()]*)\)|^[ *+_-]*(?:Validates )?Requirements? (\d.*)'
  # These numbers are no criteria.
  other_numbers: '(?i:\b(?:N?FR|TR|Tasks?|Sections?|Design|Property|Phase|v)|§)[- ]?\d[\d.]*(?:[-–]\d[\d.]*)?'
  other_label: '(?i)^[ *+_-]*[^:]{0,20}(?:depend|block|after|prereq|task|design|section|boundary|contract|leverage|prompt|estimat|time|effort|version|propert|依存|依赖|设计|設計|任务|タスク|의존)[^:]{0,20}:'
  # "All", or words with no number, such as the name of a section.
  vague: '(?:^|[,;])[ _]*(?:{requirements} )?(?i:all|todos|todas|tous|toutes|alle|все)(?:[^\pL]*$|[^\pL]*[,;]| [^\d]*(?:$|[,;]))|全て|すべて|所有|全部|全要件|전체|모든|^[^\d]*(?:\pL{5}|\p{Han}{2})[^\d]*$'
  shall: '(?i:\bshall\b|^[ \d.)*+-]*(?:WHEN|IF|WHILE|WHERE|GIVEN)\b)'
  clause: '^ ?(?:[-*+|] +|\d+\. +)?(?:\[.\] )?'

kinds:
  - name: Requirement
    in: [prd]
    id: "Requirement #"
    prefix: '{requirement}'
    number: '\d+[A-Za-z]?'
    unique: true
    keeps: '^#+ +(?:{criteria}|User Story:?$)'
    defines:
      - {line: '{heading}{id}(?:$|[^.\d]|\.\D|\.$)'}
      - {line: '{heading}(?:(?i:User )?Story |US-?){number}(?:$|[^.\d]|\.\D)', last_resort: true}
      # With another word or none, the criteria below a heading tell a requirement.
      - {line: '^#{2,} +(?:\pL[^\d:]{0,30})?{number}(?:$|[:)]|\.? )', having: '{criteria}', unless: '{criteria}|FR-?\d', last_resort: true}
      - {line: '^{id} *(?:[:—–-]|$)', last_resort: true}
    runs_on: true
  - name: Defect
    in: [prd]
    id: "#"
    number: '\d+\.\d+'
    defines:
      - {line: '{clause}{id}[.:]? ', under: '(?i)current behaviou?r|\(defect\)'}
      - {line: '{clause}(?P<n>1\.\d+)[.:]? ', file: 'bugfix\.md$', not_under: '(?i)expected|unchanged|{requirement}\d', last_resort: true}
  - name: Criterion
    in: [prd]
    id: "#"
    prefix: '(?:(?i:R|Req\.?|AC|CA|US)[- ]?)?'
    number: '\d+[A-Z]?\.\d+[a-z]?'
    part_of: Requirement
    resembles: '^\d+[.)] .*\bSHALL\b'
    defines:
      - {line: '{clause}{id}[.:)]? ', inside: true}
      - {line: '{clause}{id}[.:]? ', file: 'bugfix\.md$'}
      - {line: '{clause}{id}[.:]? .*{shall}'}
      - {line: '{clause}{id}[.:]? ', under: '{criteria}|(?i)behaviou?r'}
      - {line: '{heading}{requirement}{number}'}
      - {line: '^#+ +{id}[.:]? ', inside: true, unless: '{criteria}|(?i)user story'}
      - {line: '^ ?(?P<n>\d+[a-z]?)[.)] +', inside: true, by_position: true, outside: true, under: '{criteria}'}
      - {line: '^ ?(?P<n>\d+[a-z]?)[.)] +', inside: true, by_position: true, not_under: &remarks '(?i)^(?:#+ +)?(?:\w+ )?(?:notes?|examples?|questions|rationale)\b', last_resort: true}
      - {line: '^ {0,4}(?:[-*+|] +)?(?:\[.\] )?{id}[.:)]? ', inside: true, last_resort: true}
      - {line: '^ {0,4}(?:[-*+|] +)?(?:\[.\] )?(?:AC-?)?(?P<n>\d+)(?:[.:)] | \|)', inside: true, by_position: true, not_under: *remarks, last_resort: true}
      - {line: '^[-*+] ', inside: true, by_position: true, under: '{criteria}', last_resort: true}
      - {line: '^(?:[-*+] )?\pL.*\b(?i:shall|then)\b', inside: true, by_position: true, unless: '(?i)user story|^AND\b|^THEN\b', last_resort: true}
      - {line: '^\pL', inside: true, by_position: true, under: '{criteria}', last_resort: true}
  - name: FR
    in: [prd]
    id: FR-#
    prefix: FR-?
    number: '{plain_number}'
    defines: &leading [{line: '{lead}{id}{ends_id}', not_under: '{restating}'}]
  - {name: NFR, in: [prd], id: 'NFR-#', prefix: 'NFR[- ]?', number: '{plain_number}', defines: *leading}
  - name: Property
    in: [sad]
    id: "Property #"
    prefix: '(?:Propert(?:y|ies)|Propiedad|Propriedade|Propriété|Eigenschaft|Свойство|属性|屬性|性质|プロパティ|속성) ?'
    number: '{plain_number}'
    runs_on: true
    defines:
      - {line: '{lead}{id} *(?:[:(—–-]|\.\D|\.?$)', under: '(?i)correctness'}
      - {line: '{lead}{id} *(?:[:(—–-]|\.\D|\.?$)', not_under: '(?i)\btest|测试|テスト|테스트|pruebas'}
  - name: Component
    in: [sad]
    defines: [{line: '^#{3,4} ', having: '^\| *Requirements *\|'}]
  - name: Task
    in: [feature]
    id: "Task #"
    prefix: '(?i:Task|Tarea|Tarefa|任务|タスク|T)?[- ]?'
    number: '\d+[A-Za-z]?(?:\.\d+[a-z]?)*'
    runs_on: true
    defines:
      - {line: '{box}[^\pL\d]{0,4}{id}'}
      - {line: '^#+ +[^\pL\d]{0,4}(?:\[.\] )?{id}(?:[.: ]|$)', weak: true}
      - {line: '^ *(?:[-*+] +)?[^\pL\d]{0,4}{id}[.:]? ', not_under: '(?i)notes|coverage|dependenc|summary', last_resort: true}
      - {line: '{box}\S', outside: true, not_under: '(?i)checklist|criteria|definition of done'}

links:
  - {from: Task, to: [Criterion], verb: builds, text: '{cited}', except: '{other_numbers}', wholes: true, vague: '{vague}'}
  - {from: Task, to: [Criterion], verb: builds, text: '{entry}(\d+\.\d+.*)', under: '^[ *+_-]*{label}[_*]*:$'}
  - {from: Task, to: [FR, NFR], verb: builds, text: '{cited}'}
  # Any other label over nothing but numbers.
  - {from: Task, to: [Criterion], verb: builds, text: '^[ *+-]*_[^:_\d]+:_? *(\d+\.\d+[\d., –~〜-]*)_?$', unless: '{other_label}'}
  # IDs that say what they are need no known label, and none at all in a tag: "_R1.2, R3_".
  - {from: Task, to: [Criterion], verb: builds, text: '^[ *+_-]*[^:\d]{2,30}:[_* ]*({requirement}\d.*)', unless: '{other_label}', except: '{other_numbers}', wholes: true}
  - {from: Task, to: [Criterion], verb: builds, text: ' [_(\[]({requirement}\d[^_)\]]*)[_)\]]', unless: '{other_label}', except: '{other_numbers}', wholes: true}
  - {from: Task, to: [Criterion], verb: builds, text: '\b(?:Requirements?|Reqs?\.?) (\d+[A-Z]?\.\d[\d., –-]*)', unless: '{other_label}', in_passing: true}
  - {from: Property, to: [Criterion], verb: validates, text: '{cited}', except: '{other_numbers}', wholes: true, vague: '{vague}'}
  - {from: Property, to: [Criterion], verb: validates, text: '^[ *+_-]*[^:\d]{2,30}:[^\d]{0,20}(\d+\.\d+[\d., –~〜-]*)[_*]*$', unless: '{other_label}', in_passing: true}
  - {from: Property, to: [FR, NFR], verb: validates, text: '{cited}'}
  - {from: Component, to: [Criterion], verb: realizes, text: '^\| *Requirements *\|([^|]*)', except: '{other_numbers}', wholes: true}
  - {from: Task, to: [Criterion], verb: builds, text: '.+', through: Property}
  # A table of coverage may claim more than the tasks do.
  - {from: Task, to: [Criterion], verb: builds, text: '^[^|]*?{label}[^\d|]{0,20}(\d+\.\d[\d., –~〜-]*)', column: '{label}|{criteria}', unless: '{other_label}', mention: true}

rules:
  - {id: prd.requirement-has-criteria, gate: prd, every: Requirement, covered_by: Criterion, title: every Requirement has criteria, fix: list them under Acceptance Criteria}
  - {id: sad.property-has-criterion, gate: sad, every: Property, traces_to: [Criterion, Defect, Requirement, FR, NFR], title: every Property cites a criterion, fix: "name it after “Validates: Requirements”"}
  - {id: plan.criterion-has-task, gate: plan, every: Criterion, covered_by: Task, title: every criterion has ≥1 task, fix: "cite it in the Requirements line of a task, or mark it (deferred)"}
