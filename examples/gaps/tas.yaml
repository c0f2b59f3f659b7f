project:
  name: Bakery pre-orders
workflow:
  ui_ux_stage: false
