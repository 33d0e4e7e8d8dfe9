//! The examples in the help of Keystone's nouns.

use clap::Command;

/// Each command shows the lines that hold its own words.
const EXAMPLES: &str = r#"cairn domain create research --description 'The research department'
cairn domain set --disable old && cairn domain delete old
cairn domain list --enabled
cairn domain show default
cairn project create testing --parent web --tag team-a
cairn project delete old
cairn project list --my-projects
cairn project list --long -f csv --sort-column Name
cairn project set staging --description 'Before production'
cairn project show staging -f value -c id
cairn user create alice --project staging --password-prompt
cairn user delete old
cairn user list --project staging --long
cairn user set deploy --email ops@example.org
cairn user show deploy -f json
printf '%s\n' "$OS_PASSWORD" "$NEW_PASSWORD" | cairn user password set
cairn group create auditors
cairn group delete old
cairn group list --user deploy
cairn group set operators --description 'On call'
cairn group show operators
cairn group add user operators deploy
cairn group remove user operators deploy
cairn group contains user operators deploy -o json
cairn role create auditor
cairn role delete old
cairn role list
cairn role set observer --description 'May look'
cairn role show member
cairn role add --user deploy --project staging member
cairn role remove --user deploy --project staging member
cairn role assignment list --names
cairn service create load-balancer --name octavia
cairn service delete old
cairn service list --long
cairn service set designate --description 'DNS as a service'
cairn service show image
cairn endpoint create dns internal https://dns.example.org --region RegionOne
cairn endpoint delete "$OLD_ENDPOINT_ID"
cairn endpoint list --service image --interface public
cairn endpoint set "$ENDPOINT_ID" --url https://dns.example.org:9001
cairn endpoint show "$ENDPOINT_ID"
cairn endpoint add project "$ENDPOINT_ID" staging
cairn endpoint remove project "$ENDPOINT_ID" staging
cairn region create north-2 --parent-region north
cairn region delete old
cairn region list
cairn region set north --description 'By the fjord'
cairn region show north"#;

/// `path` is the command's, as in `cairn role add`.
pub(super) fn add(command: Command, path: &str) -> Command {
    let own = EXAMPLES.lines().filter(|line| format!("{line} ").contains(&format!("{path} ")));
    let help = own.fold("Examples:".to_owned(), |help, line| help + "\n  " + line);
    command.after_help(help).mut_subcommands(|inner| {
        let path = format!("{path} {}", inner.get_name());
        add(inner, &path)
    })
}
