project:
  name: Toolshed
  description: Reservations and loans for a community tool library
workflow:
  ui_ux_stage: true
