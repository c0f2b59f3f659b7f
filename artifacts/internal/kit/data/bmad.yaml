signs:
  - {path: "{_bmad*,.bmad,.bmad-core}", root: true}
  - {path: "{bmad,bmad-output,docs/_bmad*,{.claude,.agents,.agent}/skills/bmad-*}", needs: [Epic]}
  - {path: "{,docs/,docs/*/,planning-artifacts/}{,*[-_]}{prd,PRD}{,.md,[-_]*.md}", needs: [Epic, Story], heading: [epic, épic, epik, épopée, эпик, епік, 史诗, 史詩, エピック, 에픽]}
within: ["{docs,doc,_bmad-output*,bmad-output,.bmad-ephemeral,epics,stories}", "{,*/}{planning,implementation}-artifacts"]
named_in:
  - {file: "{_bmad,.bmad,bmad}/bmm/config.yaml", folder: '(?m)^(?:output_folder|\w+_artifacts): *["'']?(?:\{project-root\}/)?([^\s"''{]+)'}
  - {file: .bmad-core/core-config.yaml, folder: '(?m)(?:ShardedLocation|devStoryLocation): *["'']?([^\s"'']+)'}
documents:
  # The first pattern's files define what several have.
  prd:
    - "{,*/,**/planning-artifacts/}prd.md"
    - "{docs,**/planning-artifacts}/prd/*.md"
    - "**/{,[a-z]*[-_.],[0-9][0-9][-_]}prd{,[-_.]*}.md"
    - "**/{prd,prd-*,*-prd}/{index,*requirements*,epic*}.md"
    - "**/prd/**/*.md"
  sad:
    - "**/{,[a-z]*[-_],[0-9][0-9][-_]}architecture{,[-_]*}.md"
    - "**/architecture/**/*.md"
  feature:
    - "**/epics.md"
    - "**/{epic[-_0-9]*,epics[-_.]*,[a-z]*[-_]epic,[a-z]*[-_]epics}.md"
    - "**/{epics,epics-*,stories,user-stories}/**/*.md"
    - "**/{implementation-artifacts,sprint-artifacts}/**/{[0-9],story-[0-9]}*.md"
    - "**/{,story-}[0-9]{,[0-9]}[-.][0-9]{,[0-9]}{,[a-z]}[-.]*.md"
ignore:
  - "**/{,_,.}{archive,archives,archived,archive-*,old,backup,backups,deprecated,legacy,templates,examples,research,brainstorming*}"
  - "**/{qa,reviews,retrospectives,test-artifacts,bmm,_bmad,bmad-core,.bmad-core,expansion-packs}"
  - "**/{prd,*-prd,epics,architecture,sprint,project}[-_]{,*[-_]}{validation,review,checklist,report,template,summary,backup,old,archive}{,-20*}.md"
  # An epic or a story may be about reviews, so the word must be all of its name.
  - "**/{,epic-,story-}[0-9]{,[0-9]}{,[-.][0-9]}[-.]{,completion-,final-,code-,tech-,test-,qa-}{validation,review,checklist,retro,retrospective,report,context,summary}{,-20*}.md"
  - "**/{epic,story}-template.md"
  - "**/*.{context,backup,bak,old,validation,review}.md"
  - "**/{validation-*,*-validation-report*,implementation-readiness*,sprint-change-proposal*,epic-*-retro-*,review-*,code-review-*,reconcile-*,addendum,.*}.md"
  - "**/{tech-spec*,spec-*,test-design*,atdd-*,traceability-*,*-tech-spec,bmad-*}.md"
topics:
  - '(?:^|/)(?:prd|epics|architecture)[-_]([^/]+?)(?:\.md$|/)'
  - '(?:^|/)([^/]+)[-_](?:prd|epics|architecture)(?:\.md$|/)'
  - '(?:^|/)(?:docs|planning-artifacts|prds|features)/(?:.*/)?([^/]+)/(?:prd|epics|architecture|stories)(?:\.md$|/)'
status_in: [prd, sad]

patterns:
  epic: '(?i:Epics?|[ÉE]pic[ao]s?|Épics?|Épopée|Epik|Эпик|Епік|史诗|史詩|エピック|에픽)[ -]?'
  story: '(?i:(?:User )?Stor(?:y|ies)|Hist[oó]rias?|Estória|Histoire|Récit|Storia|История|Історія|(?:用户)?故事|ストーリー|스토리|US)[ -]?'
  fr: '\b(?:N?FR|RN?F)[-_ ]?[A-Z\d-]*\d'
  only_fr: '\b(?:FR|RF)[-_ ]?[A-Z\d-]*\d'
  # A line of a coverage map, which looks like a definition and is none.
  mapped: '{lead}{fr}[^:→|]*[:→|—–-] *(?:{epic}|{story}|E)\d'
  inventory: '{functional}|(?i:requirements inventory)|^#+ +N?FRs?$'
  # The title of epics.md often ends in "Epic Breakdown".
  epic_list: '(?i)^(?:##.*|# [\d. ]*|)epics? (?:list|overview|summary|breakdown|structure)|list\pL* d\pL+ [ée]p|^#+ [\d. ]*[ée]pic[ao]?s$'
  covers: '^[ *+_|-]*[^:]{0,24}(?:N?FRs?|RN?Fs?|{requirements}|(?i:cover|implement|address|satisf|trace|maps to)|覆盖)[^:\d]{0,24}'
  put_off: '{denial}|(?i)[:→|] *(?:deferred|dropped|removed|not covered|out of scope)'
  # A story's notes name the FRs of other stories too.
  notes: '(?i)^#+ +[^\pL]*(?:\pL+ ){0,3}(?:notes?|record|review|change ?log|results|intelligence|context|learnings)\b'

kinds:
  - name: NFR
    in: [prd, feature]
    id: NFR#
    prefix: NFR|RNF|NF
    number: &number '[-_ ]?{long_number}'
    series: requirements
    unique: true
    defines: &leading
      - &defined {line: '{lead}{id}{ends_id}', of: prd, under: '{functional}', not_under: '{restating}', unless: '{mapped}'}
      - &named {line: '{lead}{id}(?:{ends_id}| +\pL)', of: prd, not_under: '{restating}', unless: '{mapped}', weak: true}
      - &listed {line: '{lead}{id}(?:{ends_id}| +\pL)', of: feature, under: '{inventory}', not_under: '{restating}|(?i)\bmap|cover', unless: '{mapped}', weak: true}
  - name: FR
    in: [prd, feature]
    id: FR#
    prefix: FR
    number: *number
    series: requirements
    unique: true
    defines:
      - *defined
      - *named
      - *listed
      - {line: '{lead}(?P<word>[A-Z]{1,5}-?)(?P<n>\d+(?:\.\d+)*[a-z]?){ends_id}', of: prd, under: '^#.*{functional}', not_under: '(?i)\bn[oã][no]?[- ]?f|非|비기능', unless: '{lead}(?:NFR|RNF|P\d|AC|US|CR|IV|UJ|SM)', last_resort: true}
  - name: Epic
    in: [feature, prd]
    id: "Epic #"
    prefix: '{epic}'
    short: E
    runs_on: true
    number: '\d+[a-zA-Z]?'
    series: plan
    defines:
      - {line: '{heading}{id} *(?:[:(—–-]|\.? +[\p{Lu}\p{Lo}]|$)', unless: '(?i)\d:? (?:retrospective|review|summary|complet)'}
      - {line: '{heading}(?:{epic}: *)?E(?:PIC)?-?{number} *[:—–-]', under: '{epic}', last_resort: true}
      - {line: '{lead}{id} *[:|(—–-]', under: '{epic_list}', outside: true, weak: true}
      - {line: '^\| *E?{number} *\|', under: '{epic_list}', outside: true, weak: true}
  - name: Story
    in: [feature, prd]
    id: "Story #"
    prefix: '{story}'
    number: '\d+[a-zA-Z]?[.-]\d+(?:\.\d+)?[a-zA-Z]?'
    series: plan
    part_of: Epic
    runs_on: true
    has_own_file: true
    keeps: '^#+ +(?:\d[\d.]* +)?(?:{criteria}|Story$|Status|Tasks)'
    defines:
      - {line: '(?:{heading}|{entry}#+ +){id}', not_under: '{notes}'}
      # The title of a story's own file, with another word or none.
      - {line: '^# +(?:\pL[^\d]{0,20})?{number}', of: feature, file: '\d[-.]\d[^/]*$', unless: '(?i)^# +[^\d]*(?:review|report|valid|test|retro|epic)', last_resort: true}
      - {line: '^#+ +(?:\pL[^\d]{0,20})?{number}', inside: true, having: '{criteria}|{gherkin}|(?i)^as an? ', last_resort: true}
      - {line: '^{id} *[:—–-]', inside: true, last_resort: true}
      # An epic that only lists its stories has not reached their criteria.
      - {line: '{lead}(?:{story})?{number} *[:|(—–-]', inside: true, weak: true, put_off: true, last_resort: true}
      - {line: '{lead}{id} *[:|(—–-]', under: '(?i)^(?:#+ +)?(?:user )?stories:?$', weak: true, put_off: true, last_resort: true}
    fields:
      criteria: '{criteria}|{gherkin}|^[ \d.*+#-]*ACs?(?: ?-?\d| *:|$)|^ *\d+[.)] +\S'
    maybe_fields:
      criteria: '^ *[-*+|] '
  - name: Map entry
    in: [sad]
    defines:
      - {line: '^ *\|[^|]*{only_fr}|\bBinds:.*{only_fr}|{lead}{only_fr}[^:→]*(?:→|\):?$)', not_under: '(?i)\brisk|\bgaps?\b'}
      - {line: '{only_fr}', under: '(?i)^(?:##|\pL).*(?:\bmap|coverage|traceab|映射|mapeo|mapeamento|correspondance)', not_under: '(?i)\bgaps?\b'}
      - {line: '{covers}: *{only_fr}'}

links:
  - {from: Epic, to: [FR, NFR], verb: covers, text: &covers '^#.*|{covers}[:|](.+)|^[ *+_-]*[^:]{1,30}: *({fr}.*)', column: &column 'FR|{requirements}', unless: '{put_off}'}
  - {from: Epic, to: [FR, NFR], verb: covers, text: &listing '^[ *+|-]*({fr}[^:—]*)', under: &labels '^(?:#+ +)?{covers}:?$', not_under: '{denial}|(?i)defer|not covered|out of scope|inventory', unless: '{put_off}'}
  - {from: Epic, to: [FR, NFR], verb: covers, text: '{lead}{epic}\d+.*', unless: '{put_off}|(?i)depend'}
  - {from: Epic, to: [FR, NFR], verb: covers, map: true, text: &map '(?:^[ |*+-]*|[;·] *)({fr}[^:→|]*)|^[ |*+-]*[^:|(]{1,40}\(({fr}[^)]*)\) *[:→|]', column: *column, subject_column: '{epic}', unless: '{put_off}'}
  - {from: Epic, to: [FR, NFR], verb: covers, map: true, text: '{lead}{epic}\d+[^:→]*[:→] *({fr}.*)', unless: '{put_off}'}
  - {from: Story, to: [FR, NFR], verb: covers, text: *covers, unless: '{put_off}'}
  - {from: Story, to: [FR, NFR], verb: covers, text: *listing, under: *labels, not_under: '{denial}|(?i)defer|not covered|out of scope', unless: '{put_off}'}
  - {from: Story, to: [FR, NFR], verb: covers, map: true, text: *map, column: *column, subject_column: '{story}', unless: '{put_off}', not_under: '{notes}'}
  - {from: Story, to: [FR, NFR], verb: covers, text: '\[Source:([^\]]*)\]', in_passing: true}
  - {from: Story, to: [FR, NFR], verb: covers, text: '.*{fr}.*', not_under: '{notes}', unless: '{put_off}|(?i)\b(?:deferred|out of scope|later stor|covered (?:by|in))', in_passing: true}
  - {from: Map entry, to: [FR], verb: places, text: '.+'}
  - {from: Story, to: [FR], verb: covers, text: '.*{fr}.*', mention: true}
  - {from: Epic, to: [FR], verb: covers, text: '.*{fr}.*', mention: true}
  - {from: Map entry, to: [FR], verb: places, text: '.*{fr}.*', mention: true}

rules:
  - {id: prd.nfr-measurable, gate: prd, every: NFR, measurable: true, title: every NFR is measurable}
  - {id: sad.fr-has-component, gate: sad, every: FR, covered_by: Map entry, title: every FR is mapped in the architecture, fix: "say in the map of requirements where it is built, or mark it (deferred)"}
  - {id: plan.fr-claimed, gate: plan, every: FR, covered_by: [Epic, Story], title: every FR is in an epic or story, fix: "name it under “FRs covered” of an epic, or mark it (deferred)"}
  - {id: plan.epic-has-story, gate: plan, every: Epic, covered_by: Story, title: every epic has ≥1 story, fix: "write its stories, or mark it (deferred)"}
  - {id: plan.story-has-criteria, gate: plan, every: Story, has_field: criteria, title: every story has criteria, fix: list them under Acceptance Criteria}
