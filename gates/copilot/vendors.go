package copilot

import (
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	mcs "github.com/tas-audit/tas-audit/artifacts/copilot"
	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/rules"
)

const workdayContextTopic = "WorkdaySystemGetUserContextV2"

// vendorChecks are the ServiceNow and Workday checkpoints that need no tenant.
func vendorChecks() []check {
	return []check{
		{priority: medium, needsAgent: true, rule: serviceNowPresent, Check: gates.Check{
			ID: "SN-LOCAL-001", Section: gates.Missing, Title: "there are ServiceNow topics",
			Doc:   essOnly + "Counts the topics whose text mentions ServiceNow. With none it is skipped, since the pack is optional.",
			Fails: "Skipped when no topic mentions ServiceNow", Holds: "A topic that calls a ServiceNow scenario",
		}},
		{priority: medium, needsAgent: true, rule: serviceNowHRSD, Check: gates.Check{
			ID: "SN-LOCAL-002", Section: gates.Missing, Title: "there is a topic of the ServiceNow HRSD pack",
			Doc:   essOnly + "Looks for one of the pack's topics by file name. A Warning when topics mention ServiceNow and neither the HRSD nor the ITSM pack is found.",
			Fails: "A topic mentions ServiceNow, and none has a pack's name", Holds: "topics/servicenow-hrsd-create-case.mcs.yml",
		}},
		{priority: medium, needsAgent: true, rule: serviceNowITSM, Check: gates.Check{
			ID: "SN-LOCAL-003", Section: gates.Missing, Title: "there is a topic of the ServiceNow ITSM pack",
			Doc:   essOnly + "Looks for one of the pack's topics by file name. With none it is skipped, since the pack is optional.",
			Fails: "Skipped when no topic has such a name", Holds: "topics/servicenow-itsm-create-ticket.mcs.yml",
		}},
		{priority: high, needsAgent: true, rule: workdayURL, Check: gates.Check{
			ID: "WD-REST-001", Section: gates.Quality, Title: "the Workday REST base URL ends at /api",
			Doc:   essOnly + "Reads restBaseUrl in the root's .local/config.json. Failed when it goes on past /api, and skipped when it is not set.",
			Fails: "https://workday.example/ccx/api/v1", Holds: "https://workday.example/ccx/api",
		}},
		{priority: high, needsAgent: true, rule: workdayRedirect, Check: gates.Check{
			ID: "WD-REST-002", Section: gates.Missing, Title: "the user context comes from Workday",
			Doc: essOnly + "Failed unless the user-context-setup topic has a BeginDialog and names " + workdayContextTopic + ". " +
				"Skipped on the legacy install path, and when there is neither that Workday topic nor a restBaseUrl.",
			Fails: "A restBaseUrl, and a user-context-setup topic that calls nothing", Holds: "That topic with a BeginDialog to " + workdayContextTopic,
		}},
	}
}

func (s *subject) hrsdTopics() []mcs.Topic {
	return s.topicsNamed("servicenowhrsdcreatecase", "servicenowhrsdgetcasedetails", "servicenowhrsdgetusercases")
}

func serviceNowPresent(s *subject) outcome {
	found := where(s.Topics, func(topic mcs.Topic) bool { return strings.Contains(strings.ToLower(topic.Text), "servicenow") })
	return examinedOr(len(found), "no topic mentions ServiceNow")
}

func serviceNowHRSD(s *subject) outcome {
	found := len(s.hrsdTopics())
	if found > 0 || serviceNowPresent(s).Examined == 0 || serviceNowITSM(s).Examined > 0 {
		return examinedOr(found, "no topic of that pack")
	}
	result := examined(1)
	result.warn(s.aboutAgent(0, "topics mention ServiceNow, but none is from the HRSD or ITSM pack", "check that the extension pack is installed"))
	return result
}

func serviceNowITSM(s *subject) outcome {
	found := s.topicsNamed("servicenowitsmcreateticket", "servicenowitsmgetticketdetails", "servicenowitsmgetusertickets", "servicenowitsmupdateticket")
	return examinedOr(len(found), "no topic of that pack")
}

// workdayURL never quotes the URL, which names the tenant.
func workdayURL(s *subject) outcome {
	if s.Kit == nil || s.Kit.Fault == "" && s.Kit.RESTBaseURL == "" {
		return skipped("no restBaseUrl in .local/config.json")
	}
	result := examined(1)
	finding := rules.Finding{Item: "restBaseUrl", Kind: "setting", At: artifacts.Position{File: s.Kit.Path}, Other: s.Dir}
	switch {
	case s.Kit.Fault != "":
		finding.Observed, finding.Fix = "the file "+s.Kit.Fault, "mend it, or run the kit's setup again"
		result.fail(finding)
	case !strings.HasSuffix(strings.TrimRight(s.Kit.RESTBaseURL, "/"), "/api"):
		finding.Observed, finding.Fix = "does not end at /api", "cut what follows /api"
		result.fail(finding)
	}
	return result
}

func workdayRedirect(s *subject) outcome {
	if s.Kit != nil && strings.EqualFold(strings.TrimSpace(s.Kit.InstallPath), "legacy") {
		return skipped("the legacy Workday install has no such topic")
	}
	if (s.Kit == nil || s.Kit.RESTBaseURL == "") && len(s.topicsNamed(squash(workdayContextTopic))) == 0 {
		return skipped("no sign of the Workday pack")
	}
	const fix = "add a BeginDialog node that calls " + workdayContextTopic + " to topics/user-context-setup.mcs.yml"
	result, setup := examined(1), s.topicsNamed("usercontextsetup")
	redirects := func(topic mcs.Topic) bool {
		return strings.Contains(topic.Text, "BeginDialog") && strings.Contains(topic.Text, workdayContextTopic)
	}
	if len(setup) == 0 {
		result.fail(s.aboutAgent(0, "has no user-context-setup topic", fix))
	} else if !slices.ContainsFunc(setup, redirects) {
		result.fail(aboutTopic(setup[0], 0, "does not call Workday", fix))
	}
	return result
}
