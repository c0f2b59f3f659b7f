# What every kit starts from. docs/own-kit.md describes the format.
documents: {}
patterns:
  heading: '^#+ +(?:\d[\d.]*[.)]? +)?[^\pL\d]*'
  entry: '^ *(?:[-*+•]|\d+[.)]) +'
  box: '^(?:#+ +)? *(?:[-*+]|\d+[.)]) +\[.?\]\*? *'
  # What stands before an ID that leads a line, and what follows one that starts a definition.
  lead: '^ *(?:(?:[-*+•]|\d+[.)]|#+(?: \d[\d.]*)?|\|) *)?(?:\[.\] )?[^\pL\d(]{0,4}'
  ends_id: '[~*_\]]* *(?:[:|(\[—–]|[-.] |$)'
  plain_number: '\d+(?:\.\d+)*[a-z]?'
  # With a category before it, as in FR-UX1, or a second number after it, as in FR-042-003.
  long_number: '(?:[A-Z][A-Z\d]{0,11}[-.]|[A-Z]{1,6})?\d+(?:\.\d+)*(?:-\d+(?:\.\d+)*)?[a-z]?'
  criteria: '(?i:acceptance(?::|$| criteri| scenario| test)|crit[eéè]ri?[eo]?s? d|criteri di|akzeptanzkriteri|abnahmekriteri|acceptatiecriteri|kryteria|kriteria|kabul kriter|критери|критері|tiêu chí|验收|驗收|接受标准|受け?入れ?(?:基準|条件)|(?:수용|인수|승인|수락|완료) ?(?:기준|조건))'
  gherkin: '(?i:^[ \d.)*+|-]*(?:given|scenario|dad[oa]s?|étant donné|angenommen|gegeben|дано)(?:[^\pL]|$)|\bgiven\b.*\bthen\b|\bwhen\b.*\bthen\b|(?:假设|假如|给定|前提).*(?:当|那么|则|もし|結果))'
  requirements: '(?i:requirements?|requisit|requerimient|exigences?|anforderung|wymagani|требовани|вимоги|yêu cầu|需求|要件|要求|요구 ?사항)'
  functional: '(?i:functional|fun[ck]?[ctz]?iona|fonctionnel|funkcjonaln|функциональн|функціональн|chức năng|功能|機能|기능)'
  restating: '(?i:traceability(?: matrix| table| map)?$|coverage (?:map|matrix)|change ?log$|(?:revision|version|edit|document) history)'
  denial: '(?i:^[^:]{0,30}\b(?:defer|not |out of scope|depend|related|prerequisite|blocked|blocks|see also)[^:]{0,20}:)'
  struck: '^(?:[^\pL]|\[[xX]\])*~~|(?i)[(\[](?:removed|withdrawn|dropped|superseded|cancell?ed|obsolete|descoped)(?:[)\]]| (?:by|in|on) | ?[—–:,-])'
dropped: '{struck}'
put_off: '(?i)[(\[] ?(?:deferred|postponed|out of scope|post[- ]mvp|v[2-9]|future|phase [2-9]|growth|vision|backlog)(?:[)\]]| (?:to|until) | ?[—–:,-])|[—–-] (?:deferred|post-mvp)\b'
put_off_under: '(?i)^#.*(?:\bdeferred\b|\bpost[- ]mvp\b|out[- ]of[- ]scope|\bfuture (?:enhancement|consideration|work|feature|requirement|epic|stor))'
# "All" and "none" are quantities too, and so is a test that is named.
absolute: '(?i)\b(?:all|every|each|no|none|nobody|nothing|pass|passes|zero|never|always|without|identical|unchanged|(?:measured|verified) by|tod[oa]s|ningun\w*|nenhum\w*|nunca|aucun\w*|jamais|tous|toutes|alle|kein\w*)\b|\d\+|全部|所有|均|每|零|无|找不到|すべて|全て|모든'
