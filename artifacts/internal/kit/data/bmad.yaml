signs:
  - {path: _bmad*, root: true}
  - {path: .bmad-core, root: true}
  - {path: "docs/{prd,prd.md,PRD.md}", needs: [Epic, Story]}
documents:
  prd:
    - "{,docs/,docs/planning-artifacts/}{,*[-_]}{prd,PRD}{,[-_]*}.md"
    - "_bmad-output/**/{,*[-_]}{prd,PRD}{,[-_]*}.md"
    - "{docs,_bmad-output,_bmad-output/planning-artifacts}/prd/*.md"
  sad:
    - "{docs,docs/planning-artifacts,_bmad-output/**}/{,*-}architecture{,-*}.md"
    - "{docs,_bmad-output/planning-artifacts}/architecture/*.md"
  feature:
    - "{docs,_bmad-output}/**/epic{s,s-*,-*}.md"
    - "{docs,_bmad-output}/**/{epics,stories}/**/*.md"
    - "{docs,_bmad-output}/**/implementation-artifacts/**/[0-9]*.md"
ignore:
  - "**/{,_}{archive,archived,old,templates,research,brainstorming*}/**"
  - "**/[!0-9]*{validation,readiness-report,-retro-,retrospective,change-proposal,template}.md"
  - "**/{*validation-report*,implementation-readiness*,sprint-change-proposal*,epic-*-retro*,review-*,reconcile-*,*.context}.md"
parked: '^[^\pL]*~~|(?i)[(\[](deferred|removed|withdrawn|dropped|superseded|out of scope|post-mvp|v2|future)[)\]]'
kinds:
  - name: FR
    in: [prd]
    id: FR#
    prefix: FR
    number: &number '-?(?:[A-Z]{1,4}-?)?\d+(?:\.\d+)?[a-z]?'
    unique: true
    defines: &leading
      - {line: '^\s*(?:(?:[-*+•]|\d+\.|#+|\|)\s*)?~*{id}~* *(?:[:：|(\[—–]\D|- |\pL)', not_under: '(?i)traceab|coverage|change ?log|history'}
  - {name: NFR, in: [prd], id: 'NFR#', prefix: NFR, number: *number, unique: true, defines: *leading}
  - name: Epic
    in: [feature, prd]
    id: "Epic #"
    prefix: '(?:Epics?|Épic[ao]?) '
    number: '\d+[a-z]?'
    defines:
      - {line: '^#+ +[^\pL\d]*{id} *(?:[:：—–-]|\p{Lu}|$)'}
      - {line: '^\s*(?:[-*+]|\d+\.) +{id} *[:：—–]', under: '(?i)epic list'}
  - name: Story
    in: [feature, prd]
    id: "Story #"
    prefix: '(?:Story|Stories|Historia|História|故事) ?'
    number: '\d+\.\d+(?:\.\d+)?[a-z]?'
    part_of: Epic
    defines: [{line: '^\s*(?:[-*+] +)?#+ +[^\pL\d]*{id}'}]
    fields:
      criteria: '(?i)acceptance criteria|crit[eé]rios de ace|critères d.acceptation|验收标准|受け入れ基準|^[\s\d.*+-]*(?:given\b|AC ?-?\d|ACs? *[:：])|^#+ +ACs?\b'
  - name: Map entry
    in: [sad]
    defines:
      - {line: '^\s*\|[^|]*\bFR-?\d|\bBinds:.*\bFR-?\d'}
      - {line: '\bFR-?\d', under: '(?i)\bmap|coverage|traceab'}
  - name: Mention
    in: [sad]
    defines: [{line: '\bFR-?\d'}]
links:
  - {from: Epic, to: [FR, NFR], verb: covers, text: &covers '^#.*|^[\s*+-]*[^:：]{0,20}\b(?:N?FRs?|Requirements|Covers|Implements)\b[^:：\d-]{0,24}[:：](.+)', unless: &putoff '(?i)^[^#:：]*\b(?:defer|not |out of scope|depend|related|prerequisite)|[:：→|] *(?:deferred|dropped|removed|not covered)'}
  - {from: Epic, to: [FR, NFR], verb: covers, text: '^[\s|*+-]*(N?FR-?[A-Z]*\d[^:：→|]*)', subject_in_line: true, unless: *putoff}
  - {from: Story, to: [FR, NFR], verb: covers, text: *covers, unless: *putoff}
  - {from: Story, to: [FR, NFR], verb: covers, text: '\((N?FR[^()]*)\)|\[Source:([^\]]*)\]', not_under: '(?i)notes|record|review|change ?log'}
  - {from: Map entry, to: [FR], verb: places, text: '.+'}
  - {from: Mention, to: [FR], verb: mentions, text: '.+', doubtful: true}
rules:
  - {id: prd.nfr-measurable, gate: prd, every: NFR, measurable: true, title: every NFR is measurable}
  - {id: sad.fr-has-component, gate: sad, every: FR, coveredby: [Map entry, Mention], title: every FR is mapped in the architecture, fix: "say in the map of requirements where it is built, or mark it (deferred)"}
  - {id: plan.fr-claimed, gate: plan, every: FR, coveredby: [Epic, Story], title: every FR is in an epic or story, fix: "name it under “FRs covered” of an epic, or mark it (deferred)"}
  - {id: plan.epic-has-story, gate: plan, every: Epic, coveredby: [Story], title: every epic has ≥1 story, fix: "write its stories, or mark it (deferred)"}
  - {id: plan.story-has-criteria, gate: plan, every: Story, hasfield: criteria, title: every story has criteria, fix: list them under Acceptance Criteria}
