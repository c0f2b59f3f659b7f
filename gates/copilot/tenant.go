package copilot

import "github.com/tas-audit/tas-audit/gates"

// tenantChecks stand for what FlightCheck asks of live services, so that no report seems to cover it.
func tenantChecks() []check {
	indexing := needsTenant("CONFIG-013", "every knowledge source is indexed", "a Copilot Studio sign-in", maker, powerPlatformAdmin)
	indexing.priority = high
	return []check{
		indexing,
		needsTenant("copilot.tenant-identity", "licences, admin roles and Entra sign-in are in place", "Microsoft Graph access", microsoft365Admin, entraAdmin),
		needsTenant("copilot.tenant-environment", "the environment, DLP policies, connections and flows are in order", "Power Platform admin access", powerPlatformAdmin),
		needsTenant("copilot.tenant-vendors", "Workday, ServiceNow and SAP are set up, where used", "access to those systems", workdayAdmin, serviceNowAdmin, sapAdmin),
	}
}

func needsTenant(id, title, access string, roles ...string) check {
	return check{
		Check: gates.Check{
			ID: id, Section: gates.Quality, Title: title,
			Doc:   "Always skipped: it needs a live tenant and " + access + ", and tas-audit opens no connection. Run FlightCheck itself for it.",
			Fails: "Never fails here", Holds: "Never passes here",
		},
		roles: roles,
		rule:  func(*subject) outcome { return skipped("needs a live tenant and " + access) },
	}
}
