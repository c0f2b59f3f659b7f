<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="toolshed" tests="12" failures="0" errors="0" skipped="0">
  <testcase classname="toolshed.integration" name="TC-001 Search lists matching tools"/>
  <testcase classname="toolshed.integration" name="TC-002 A tool cannot be booked twice"/>
  <testcase classname="toolshed.integration" name="TC-003 Cancelling frees the tool"/>
  <testcase classname="toolshed.performance" name="TC-004 Search answers within 500 ms"/>
  <testcase classname="toolshed.unit" name="TC-005 A loan is due after 7 days"/>
  <testcase classname="toolshed.integration" name="TC-006 Check-in closes the loan"/>
  <testcase classname="toolshed.unit" name="TC-007 The late fee grows daily and stops at 15.00"/>
  <testcase classname="toolshed.integration" name="TC-008 A reminder is sent once"/>
  <testcase classname="toolshed.performance" name="TC-009 Reminders leave within 15 minutes"/>
  <testcase classname="toolshed.api" name="TC-010 A member sees their own loans"/>
  <testcase classname="toolshed.api" name="TC-011 A member cannot see anyone else's loans"/>
  <testcase classname="toolshed.e2e" name="TC-012 Member pages pass the accessibility check"/>
</testsuite>
