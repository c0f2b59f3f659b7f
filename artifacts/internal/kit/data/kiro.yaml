signs: [{path: .kiro/specs, root: true}]
folders: .kiro/specs/
documents:
  prd: [".kiro/specs/**/{requirements,bugfix}.md"]
  sad: [.kiro/specs/**/design.md]
  feature: [.kiro/specs/**/tasks.md]
ignore: [".kiro/specs/{,_,.}{archive,archived,old,template,templates}/**"]
parked: '^[^\pL]*~~|(?i)[(\[](deferred|removed|withdrawn|dropped|superseded|out of scope)[)\]]'
kinds:
  - name: Requirement
    in: [prd]
    id: "Requirement #"
    prefix: '(?:(?i:Requirement|Requisito|Exigence|Anforderung|Требование|Yêu cầu|Req)|需求|要件|要求|요구사항|R)[ -]?'
    number: '\d+[A-Z]?'
    unique: true
    defines: [{line: '^#+ +(?:[\d.]+ +)?[^\pL\d]*{id}(?:$|[^.\d]|\.\D)'}]
  - name: Defect
    in: [prd]
    id: "#"
    prefix: ""
    number: '\d+\.\d+'
    defines: [{line: '^(?:[-*+] +)?{id}\.? ', under: '(?i)current behaviou?r|当前行为|現在の(?:動作|挙動)'}]
  - name: Criterion
    in: [prd]
    id: "#"
    prefix: '(?:R|Req\.? ?)?'
    number: '\d+[A-Z]?\.\d+'
    part_of: Requirement
    defines:
      - {line: '^(?:[-*+] +)?{id}\.? ', inside: true}
      - {line: '^(?:[-*+] +)?{id}\.? ', under: '(?i)behaviou?r|行为|動作|挙動'}
      - {line: '^ ?(?P<n>\d+)[.)] +', inside: true, by_position: true, not_under: '(?i)^#+ +(?:\w+ )?(?:notes?|examples?|questions|rationale)\b'}
  - name: Property
    in: [sad]
    id: "Property #"
    prefix: '(?:Property|Propiedad|Propriedade|属性|プロパティ) ?'
    number: '\d+[a-z]?'
    runs_on: true
    defines: [{line: '^(?:#+ +)?{id} *[:：—–-]', not_under: '(?i)test'}]
  - name: Task
    in: [feature]
    id: "Task #"
    prefix: '(?:Task )?'
    number: '\d+[A-Za-z]?(?:\.\d+[a-z]?)*'
    runs_on: true
    defines: [{line: '^(?:#+ +)?\s*[-*+] \[.\]\\?\*? +{id}'}, {line: '^#+ +{id}[.: ]'}]
links:
  - from: Task
    to: [Criterion]
    verb: builds
    text: &cites '(?:^[\s*+-]*|[_*(])(?:(?i:Requirements?|Requisitos?|Validates|Valida)|\p{Han}{0,4}(?:需求|要件|要求)|요구사항) ?[:：](.+)|\(Req(?:uirements?)?\.? ([^)]*)'
    wholes: true
    vague: &all '(?i)\b(?:all|todos|todas|tous|alle)(?:\b|_)|全て|すべて|所有|全部|全要件'
  - {from: Task, to: [Criterion], verb: builds, text: '^\s*[-*+] _[^:：_]+[:：] *(\d+\.\d+[\d., –-]*)_\s*$'}
  - {from: Property, to: [Criterion], verb: validates, text: *cites, wholes: true, vague: *all}
rules:
  - {id: prd.requirement-has-criteria, gate: prd, every: Requirement, coveredby: [Criterion], title: every Requirement has criteria, fix: list them under Acceptance Criteria}
  - {id: sad.property-has-criterion, gate: sad, every: Property, tracesto: [Criterion, Defect], title: every Property cites a criterion, fix: "name it after “Validates: Requirements”"}
  - {id: plan.criterion-has-task, gate: plan, every: Criterion, coveredby: [Task], title: every criterion has ≥1 task, fix: "cite it in the Requirements line of a task, or mark it (deferred)"}
