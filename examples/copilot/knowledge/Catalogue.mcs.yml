kind: KnowledgeSourceConfiguration
source:
  kind: PublicSiteSearchSource
  site: https://library.example/catalogue
