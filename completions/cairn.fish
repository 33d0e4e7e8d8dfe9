# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_cairn_global_optspecs
    string join \n context= os-cloud= kubeconfig= n/namespace= insecure insecure-skip-tls-verify= request-timeout= debug os-username= os-user-id= os-application-credential-id= os-application-credential-name= os-identity-provider= os-protocol= os-client-id= os-openid-scope= os-discovery-endpoint= os-access-token-endpoint= os-cert= os-project-name= os-project-id= os-system-scope= os-trust-id= os-domain-name= os-domain-id= os-auth-url= os-auth-type= os-auth-methods= os-user-domain-name= os-user-domain-id= os-project-domain-name= os-project-domain-id= os-default-domain= os-region-name= os-interface= os-cacert= os-key= os-access-token-type= os-device-authorization-endpoint= os-code-challenge-method= os-idp-otp-key= os-redirect-host= os-redirect-port= os-login-timeout= os-password= os-passcode= os-token= os-application-credential-secret= os-client-secret= os-access-token= h/help V/version
end

function __fish_cairn_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_cairn_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_cairn_using_subcommand
    set -l cmd (__fish_cairn_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c cairn -n "__fish_cairn_needs_command" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_needs_command" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_needs_command" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_needs_command" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_needs_command" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-username -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-user-id -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-application-credential-id -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-application-credential-name -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-identity-provider -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-protocol -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-client-id -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-openid-scope -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-discovery-endpoint -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-access-token-endpoint -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-cert -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-project-name -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-project-id -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-system-scope -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-trust-id -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-domain-name -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-domain-id -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-auth-url -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-auth-type -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-auth-methods -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-user-domain-name -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-user-domain-id -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-project-domain-name -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-project-domain-id -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-default-domain -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-region-name -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-interface -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-cacert -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-key -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-access-token-type -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-device-authorization-endpoint -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-code-challenge-method -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-idp-otp-key -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-redirect-host -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-redirect-port -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-login-timeout -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-password -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-passcode -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-token -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-application-credential-secret -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-client-secret -r
complete -c cairn -n "__fish_cairn_needs_command" -l os-access-token -r
complete -c cairn -n "__fish_cairn_needs_command" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_needs_command" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_needs_command" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_needs_command" -s V -l version -d 'Print version'
complete -c cairn -n "__fish_cairn_needs_command" -f -a "demo" -d 'Try cairn on a throwaway cloud and cluster'
complete -c cairn -n "__fish_cairn_needs_command" -f -a "dashboard" -d 'Watch pods, nodes and images on a full screen'
complete -c cairn -n "__fish_cairn_needs_command" -f -a "get" -d 'List objects of any kind, or show some by name'
complete -c cairn -n "__fish_cairn_needs_command" -f -a "describe" -d 'Show objects in detail, with their events'
complete -c cairn -n "__fish_cairn_needs_command" -f -a "apply" -d 'Create or update the objects in manifests'
complete -c cairn -n "__fish_cairn_needs_command" -f -a "delete" -d 'Delete objects by name, by label or by file, and wait until they are gone'
complete -c cairn -n "__fish_cairn_needs_command" -f -a "run" -d 'Create a pod that runs one image'
complete -c cairn -n "__fish_cairn_needs_command" -f -a "logs" -d 'Print a container\'s log'
complete -c cairn -n "__fish_cairn_needs_command" -f -a "wait" -d 'Wait until objects meet a condition, exist or are gone'
complete -c cairn -n "__fish_cairn_needs_command" -f -a "pod" -d 'Pods, noun first: the same as get, describe, run, delete and logs'
complete -c cairn -n "__fish_cairn_needs_command" -f -a "login" -d 'Log in to the cloud and keep the token'
complete -c cairn -n "__fish_cairn_needs_command" -f -a "logout" -d 'Revoke and forget the kept tokens of this cloud and user'
complete -c cairn -n "__fish_cairn_needs_command" -f -a "kube-credential" -d 'Print the Keystone token for kubectl, as an exec credential plugin'
complete -c cairn -n "__fish_cairn_needs_command" -f -a "token" -d 'Issue, revoke and inspect Keystone tokens'
complete -c cairn -n "__fish_cairn_needs_command" -f -a "catalog" -d 'See the services and addresses that your token\'s catalog holds'
complete -c cairn -n "__fish_cairn_needs_command" -f -a "domain" -d 'Manage domains, which hold projects, users and groups'
complete -c cairn -n "__fish_cairn_needs_command" -f -a "project" -d 'Manage projects'
complete -c cairn -n "__fish_cairn_needs_command" -f -a "user" -d 'Manage users'
complete -c cairn -n "__fish_cairn_needs_command" -f -a "group" -d 'Manage groups of users'
complete -c cairn -n "__fish_cairn_needs_command" -f -a "role" -d 'Manage Keystone\'s roles and who has them'
complete -c cairn -n "__fish_cairn_needs_command" -f -a "service" -d 'Manage the services of Keystone\'s catalog'
complete -c cairn -n "__fish_cairn_needs_command" -f -a "endpoint" -d 'Manage the endpoints of Keystone\'s catalog'
complete -c cairn -n "__fish_cairn_needs_command" -f -a "region" -d 'Manage regions'
complete -c cairn -n "__fish_cairn_needs_command" -f -a "application" -d 'Manage application credentials'
complete -c cairn -n "__fish_cairn_needs_command" -f -a "image" -d 'Manage Glance images'
complete -c cairn -n "__fish_cairn_needs_command" -f -a "whoami" -d 'Show who you are to the cloud and to the cluster, and where each setting came from'
complete -c cairn -n "__fish_cairn_needs_command" -f -a "context" -d 'Pair clouds with clusters, and choose the one to work on'
complete -c cairn -n "__fish_cairn_needs_command" -f -a "local" -d 'Run Keystone, Glance and Kubernetes on this machine'
complete -c cairn -n "__fish_cairn_needs_command" -f -a "completion" -d 'Print the completion script for a shell'
complete -c cairn -n "__fish_cairn_needs_command" -f -a "man" -d 'Write the manual pages, one for each command'
complete -c cairn -n "__fish_cairn_needs_command" -f -a "version" -d 'Print cairn\'s version'
complete -c cairn -n "__fish_cairn_using_subcommand demo" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand demo" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand demo" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand demo" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand demo" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand demo" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand demo" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand demo" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand demo" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cairn -n "__fish_cairn_using_subcommand dashboard" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand dashboard" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand dashboard" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand dashboard" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand dashboard" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand dashboard" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand dashboard" -s A -l all-namespaces -d 'Show every namespace'
complete -c cairn -n "__fish_cairn_using_subcommand dashboard" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand dashboard" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand dashboard" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cairn -n "__fish_cairn_using_subcommand get" -s f -l filename -d 'A manifest, a folder of them, a URL, or - for standard input' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand get" -s l -l selector -d 'Only objects with these labels: app=web, tier!=db, \'env in (a,b)\'' -r
complete -c cairn -n "__fish_cairn_using_subcommand get" -l field-selector -d 'Only objects with these fields: status.phase=Running' -r
complete -c cairn -n "__fish_cairn_using_subcommand get" -s o -l output -d 'Output format: json, yaml, name, wide, jsonpath=TEMPLATE, jsonpath-file=FILE or custom-columns=HEAD:PATH,...' -r
complete -c cairn -n "__fish_cairn_using_subcommand get" -s L -l label-columns -d 'Add a column for each of these labels' -r
complete -c cairn -n "__fish_cairn_using_subcommand get" -l sort-by -d 'Sort by a field: .metadata.creationTimestamp' -r
complete -c cairn -n "__fish_cairn_using_subcommand get" -l chunk-size -d 'How many objects to ask for at a time; 0 asks for all at once' -r
complete -c cairn -n "__fish_cairn_using_subcommand get" -l raw -d 'Print the server\'s answer for a path, such as /version' -r
complete -c cairn -n "__fish_cairn_using_subcommand get" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand get" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand get" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand get" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand get" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand get" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand get" -s R -l recursive -d 'Also read the folders inside a folder'
complete -c cairn -n "__fish_cairn_using_subcommand get" -s A -l all-namespaces -d 'In every namespace'
complete -c cairn -n "__fish_cairn_using_subcommand get" -l show-managed-fields -d 'Keep managedFields in JSON and YAML'
complete -c cairn -n "__fish_cairn_using_subcommand get" -l no-headers -d 'Leave out the column headings'
complete -c cairn -n "__fish_cairn_using_subcommand get" -l show-labels -d 'Add a column with all labels'
complete -c cairn -n "__fish_cairn_using_subcommand get" -l show-kind -d 'Put the kind before each name'
complete -c cairn -n "__fish_cairn_using_subcommand get" -l ignore-not-found -d 'Say nothing of an object that does not exist, and succeed'
complete -c cairn -n "__fish_cairn_using_subcommand get" -s w -l watch -d 'After the list, print each change until interrupted'
complete -c cairn -n "__fish_cairn_using_subcommand get" -l watch-only -d 'Print only the changes'
complete -c cairn -n "__fish_cairn_using_subcommand get" -l output-watch-events -d 'Say of each change whether it is ADDED, MODIFIED or DELETED'
complete -c cairn -n "__fish_cairn_using_subcommand get" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand get" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand get" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand describe" -s f -l filename -d 'A manifest, a folder of them, a URL, or - for standard input' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand describe" -s l -l selector -d 'Only objects with these labels: app=web, tier!=db, \'env in (a,b)\'' -r
complete -c cairn -n "__fish_cairn_using_subcommand describe" -l field-selector -d 'Only objects with these fields: status.phase=Running' -r
complete -c cairn -n "__fish_cairn_using_subcommand describe" -s o -l output -d 'Output format: json, yaml, name, wide, jsonpath=TEMPLATE, jsonpath-file=FILE or custom-columns=HEAD:PATH,...' -r
complete -c cairn -n "__fish_cairn_using_subcommand describe" -l show-events -d 'Whether to list each object\'s events' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand describe" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand describe" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand describe" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand describe" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand describe" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand describe" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand describe" -s R -l recursive -d 'Also read the folders inside a folder'
complete -c cairn -n "__fish_cairn_using_subcommand describe" -s A -l all-namespaces -d 'In every namespace'
complete -c cairn -n "__fish_cairn_using_subcommand describe" -l show-managed-fields -d 'Keep managedFields in JSON and YAML'
complete -c cairn -n "__fish_cairn_using_subcommand describe" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand describe" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand describe" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cairn -n "__fish_cairn_using_subcommand apply" -s f -l filename -d 'A manifest, a folder of them, a URL, or - for standard input' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand apply" -s l -l selector -d 'Only the manifests with these labels' -r
complete -c cairn -n "__fish_cairn_using_subcommand apply" -l dry-run -d 'Only show what would happen' -r -f -a "none\t'Write'
client\t'Send no write at all'
server\t'Have the server check the write and store nothing'"
complete -c cairn -n "__fish_cairn_using_subcommand apply" -l validate -d 'What to do about unknown fields; ignore also skips the server\'s check before the first write' -r -f -a "strict\t''
warn\t''
ignore\t''"
complete -c cairn -n "__fish_cairn_using_subcommand apply" -l field-manager -d 'The name to own fields under [default: kubectl\'s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand apply" -s o -l output -d 'Output format: json, yaml, name, wide, jsonpath=TEMPLATE, jsonpath-file=FILE or custom-columns=HEAD:PATH,...' -r
complete -c cairn -n "__fish_cairn_using_subcommand apply" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand apply" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand apply" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand apply" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand apply" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand apply" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand apply" -s R -l recursive -d 'Also read the folders inside a folder'
complete -c cairn -n "__fish_cairn_using_subcommand apply" -l server-side -d 'Let the server merge, and track who owns each field'
complete -c cairn -n "__fish_cairn_using_subcommand apply" -l force-conflicts -d 'Take over fields that another manager owns'
complete -c cairn -n "__fish_cairn_using_subcommand apply" -l show-managed-fields -d 'Keep managedFields in JSON and YAML'
complete -c cairn -n "__fish_cairn_using_subcommand apply" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand apply" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand apply" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cairn -n "__fish_cairn_using_subcommand delete" -s f -l filename -d 'A manifest, a folder of them, a URL, or - for standard input' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand delete" -s l -l selector -d 'Only objects with these labels: app=web, tier!=db, \'env in (a,b)\'' -r
complete -c cairn -n "__fish_cairn_using_subcommand delete" -l field-selector -d 'Only objects with these fields: status.phase=Running' -r
complete -c cairn -n "__fish_cairn_using_subcommand delete" -l ignore-not-found -d 'Say nothing of an object that does not exist, and succeed' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand delete" -l cascade -d 'What becomes of the objects that it owns' -r -f -a "background\t''
foreground\t''
orphan\t''"
complete -c cairn -n "__fish_cairn_using_subcommand delete" -l grace-period -d 'Seconds that a pod has to stop [default: the pod\'s own]' -r
complete -c cairn -n "__fish_cairn_using_subcommand delete" -l wait -d 'Whether to wait until the objects are gone' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand delete" -l timeout -d 'How long to wait [default: for ever]' -r
complete -c cairn -n "__fish_cairn_using_subcommand delete" -l dry-run -d 'Only show what would happen' -r -f -a "none\t'Write'
client\t'Send no write at all'
server\t'Have the server check the write and store nothing'"
complete -c cairn -n "__fish_cairn_using_subcommand delete" -s o -l output -d 'Output format: json, yaml, name, wide, jsonpath=TEMPLATE, jsonpath-file=FILE or custom-columns=HEAD:PATH,...' -r
complete -c cairn -n "__fish_cairn_using_subcommand delete" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand delete" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand delete" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand delete" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand delete" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand delete" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand delete" -s R -l recursive -d 'Also read the folders inside a folder'
complete -c cairn -n "__fish_cairn_using_subcommand delete" -s A -l all-namespaces -d 'In every namespace'
complete -c cairn -n "__fish_cairn_using_subcommand delete" -l all -d 'Every object of the type'
complete -c cairn -n "__fish_cairn_using_subcommand delete" -l now -d 'The same as --grace-period=1'
complete -c cairn -n "__fish_cairn_using_subcommand delete" -l force -d 'Remove it from the API at once, without waiting for it to stop'
complete -c cairn -n "__fish_cairn_using_subcommand delete" -l show-managed-fields -d 'Keep managedFields in JSON and YAML'
complete -c cairn -n "__fish_cairn_using_subcommand delete" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand delete" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand delete" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cairn -n "__fish_cairn_using_subcommand run" -l image -d 'The container image' -r
complete -c cairn -n "__fish_cairn_using_subcommand run" -l env -d 'Set a variable in the container' -r
complete -c cairn -n "__fish_cairn_using_subcommand run" -l port -d 'The port that the container listens on' -r
complete -c cairn -n "__fish_cairn_using_subcommand run" -s l -l labels -d 'The pod\'s labels [default: run=NAME]' -r
complete -c cairn -n "__fish_cairn_using_subcommand run" -l annotations -d 'Add an annotation' -r
complete -c cairn -n "__fish_cairn_using_subcommand run" -l restart -d 'When to start the container again' -r -f -a "Always\t''
OnFailure\t''
Never\t''"
complete -c cairn -n "__fish_cairn_using_subcommand run" -l image-pull-policy -d 'When to pull the image' -r -f -a "Always\t''
IfNotPresent\t''
Never\t''"
complete -c cairn -n "__fish_cairn_using_subcommand run" -l overrides -d 'A JSON merge patch to apply to the pod before it is sent' -r
complete -c cairn -n "__fish_cairn_using_subcommand run" -l dry-run -d 'Only show what would happen' -r -f -a "none\t'Write'
client\t'Send no write at all'
server\t'Have the server check the write and store nothing'"
complete -c cairn -n "__fish_cairn_using_subcommand run" -s o -l output -d 'Output format: json, yaml, name, wide, jsonpath=TEMPLATE, jsonpath-file=FILE or custom-columns=HEAD:PATH,...' -r
complete -c cairn -n "__fish_cairn_using_subcommand run" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand run" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand run" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand run" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand run" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand run" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand run" -l command -d 'Take the arguments as the command, in place of the image\'s'
complete -c cairn -n "__fish_cairn_using_subcommand run" -l privileged -d 'Run the container with every privilege'
complete -c cairn -n "__fish_cairn_using_subcommand run" -l show-managed-fields -d 'Keep managedFields in JSON and YAML'
complete -c cairn -n "__fish_cairn_using_subcommand run" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand run" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand run" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cairn -n "__fish_cairn_using_subcommand logs" -s c -l container -d 'The container [default: the pod\'s first]' -r
complete -c cairn -n "__fish_cairn_using_subcommand logs" -s l -l selector -d 'The pods with these labels' -r
complete -c cairn -n "__fish_cairn_using_subcommand logs" -l tail -d 'Only the last lines; -1 is all [default: all, or 10 with -l]' -r
complete -c cairn -n "__fish_cairn_using_subcommand logs" -l since -d 'Only what is newer than this: 5m' -r
complete -c cairn -n "__fish_cairn_using_subcommand logs" -l since-time -d 'Only what is newer than this RFC 3339 time' -r
complete -c cairn -n "__fish_cairn_using_subcommand logs" -l limit-bytes -d 'At most this many bytes of each log' -r
complete -c cairn -n "__fish_cairn_using_subcommand logs" -l max-log-requests -d 'The most logs to follow at once' -r
complete -c cairn -n "__fish_cairn_using_subcommand logs" -s o -l output -d 'Output format' -r -f -a "text\t'The log\'s own bytes'
json\t'An array with an object for each line; with --follow, one object a line'"
complete -c cairn -n "__fish_cairn_using_subcommand logs" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand logs" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand logs" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand logs" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand logs" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand logs" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand logs" -l all-containers -d 'Every container of each pod'
complete -c cairn -n "__fish_cairn_using_subcommand logs" -l all-pods -d 'Every pod of a workload, with --prefix'
complete -c cairn -n "__fish_cairn_using_subcommand logs" -s f -l follow -d 'Keep printing as the log grows'
complete -c cairn -n "__fish_cairn_using_subcommand logs" -s p -l previous -d 'The log of the container\'s previous run'
complete -c cairn -n "__fish_cairn_using_subcommand logs" -l timestamps -d 'Begin each line with its time'
complete -c cairn -n "__fish_cairn_using_subcommand logs" -l prefix -d 'Begin each line with its pod and container'
complete -c cairn -n "__fish_cairn_using_subcommand logs" -l ignore-errors -d 'Go on with the other logs when one cannot be read'
complete -c cairn -n "__fish_cairn_using_subcommand logs" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand logs" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand logs" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cairn -n "__fish_cairn_using_subcommand wait" -s f -l filename -d 'A manifest, a folder of them, a URL, or - for standard input' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand wait" -l for -d 'create, delete, condition=NAME[=STATUS] or jsonpath=\'{PATH}\'[=VALUE]; several must all hold' -r
complete -c cairn -n "__fish_cairn_using_subcommand wait" -l timeout -d 'How long to wait in all; 0 checks once, and a negative duration waits for ever' -r
complete -c cairn -n "__fish_cairn_using_subcommand wait" -s l -l selector -d 'Only objects with these labels: app=web, tier!=db, \'env in (a,b)\'' -r
complete -c cairn -n "__fish_cairn_using_subcommand wait" -l field-selector -d 'Only objects with these fields: status.phase=Running' -r
complete -c cairn -n "__fish_cairn_using_subcommand wait" -s o -l output -d 'Output format: json, yaml, name, wide, jsonpath=TEMPLATE, jsonpath-file=FILE or custom-columns=HEAD:PATH,...' -r
complete -c cairn -n "__fish_cairn_using_subcommand wait" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand wait" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand wait" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand wait" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand wait" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand wait" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand wait" -s R -l recursive -d 'Also read the folders inside a folder'
complete -c cairn -n "__fish_cairn_using_subcommand wait" -l all -d 'Every object of the type'
complete -c cairn -n "__fish_cairn_using_subcommand wait" -s A -l all-namespaces -d 'In every namespace'
complete -c cairn -n "__fish_cairn_using_subcommand wait" -l show-managed-fields -d 'Keep managedFields in JSON and YAML'
complete -c cairn -n "__fish_cairn_using_subcommand wait" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand wait" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand wait" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and not __fish_seen_subcommand_from list show create delete logs" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and not __fish_seen_subcommand_from list show create delete logs" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and not __fish_seen_subcommand_from list show create delete logs" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand pod; and not __fish_seen_subcommand_from list show create delete logs" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and not __fish_seen_subcommand_from list show create delete logs" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand pod; and not __fish_seen_subcommand_from list show create delete logs" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and not __fish_seen_subcommand_from list show create delete logs" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and not __fish_seen_subcommand_from list show create delete logs" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and not __fish_seen_subcommand_from list show create delete logs" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and not __fish_seen_subcommand_from list show create delete logs" -f -a "list" -d 'List pods, as `get pods` does'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and not __fish_seen_subcommand_from list show create delete logs" -f -a "show" -d 'Show pods in detail, as `describe pod` does'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and not __fish_seen_subcommand_from list show create delete logs" -f -a "create" -d 'Create a pod, as `run` does'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and not __fish_seen_subcommand_from list show create delete logs" -f -a "delete" -d 'Delete pods, as `delete pod` does'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and not __fish_seen_subcommand_from list show create delete logs" -f -a "logs" -d 'Print a container\'s log, as `logs` does'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from list" -s l -l selector -d 'Only objects with these labels: app=web, tier!=db, \'env in (a,b)\'' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from list" -l field-selector -d 'Only objects with these fields: status.phase=Running' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from list" -s o -l output -d 'Output format: json, yaml, name, wide, jsonpath=TEMPLATE, jsonpath-file=FILE or custom-columns=HEAD:PATH,...' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from list" -s L -l label-columns -d 'Add a column for each of these labels' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from list" -l sort-by -d 'Sort by a field: .metadata.creationTimestamp' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from list" -l chunk-size -d 'How many objects to ask for at a time; 0 asks for all at once' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from list" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from list" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from list" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from list" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from list" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from list" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from list" -s A -l all-namespaces -d 'In every namespace'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from list" -l show-managed-fields -d 'Keep managedFields in JSON and YAML'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from list" -l no-headers -d 'Leave out the column headings'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from list" -l show-labels -d 'Add a column with all labels'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from list" -l show-kind -d 'Put the kind before each name'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from list" -l ignore-not-found -d 'Say nothing of an object that does not exist, and succeed'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from list" -s w -l watch -d 'After the list, print each change until interrupted'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from list" -l watch-only -d 'Print only the changes'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from list" -l output-watch-events -d 'Say of each change whether it is ADDED, MODIFIED or DELETED'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from list" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from list" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from show" -s l -l selector -d 'Only objects with these labels: app=web, tier!=db, \'env in (a,b)\'' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from show" -l field-selector -d 'Only objects with these fields: status.phase=Running' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from show" -s o -l output -d 'Output format: json, yaml, name, wide, jsonpath=TEMPLATE, jsonpath-file=FILE or custom-columns=HEAD:PATH,...' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from show" -l show-events -d 'Whether to list each object\'s events' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from show" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from show" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from show" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from show" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from show" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from show" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from show" -s A -l all-namespaces -d 'In every namespace'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from show" -l show-managed-fields -d 'Keep managedFields in JSON and YAML'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from show" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from show" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from create" -l image -d 'The container image' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from create" -l env -d 'Set a variable in the container' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from create" -l port -d 'The port that the container listens on' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from create" -s l -l labels -d 'The pod\'s labels [default: run=NAME]' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from create" -l annotations -d 'Add an annotation' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from create" -l restart -d 'When to start the container again' -r -f -a "Always\t''
OnFailure\t''
Never\t''"
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from create" -l image-pull-policy -d 'When to pull the image' -r -f -a "Always\t''
IfNotPresent\t''
Never\t''"
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from create" -l overrides -d 'A JSON merge patch to apply to the pod before it is sent' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from create" -l dry-run -d 'Only show what would happen' -r -f -a "none\t'Write'
client\t'Send no write at all'
server\t'Have the server check the write and store nothing'"
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from create" -s o -l output -d 'Output format: json, yaml, name, wide, jsonpath=TEMPLATE, jsonpath-file=FILE or custom-columns=HEAD:PATH,...' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from create" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from create" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from create" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from create" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from create" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from create" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from create" -l command -d 'Take the arguments as the command, in place of the image\'s'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from create" -l privileged -d 'Run the container with every privilege'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from create" -l show-managed-fields -d 'Keep managedFields in JSON and YAML'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from create" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from create" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from create" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from delete" -s l -l selector -d 'Only objects with these labels: app=web, tier!=db, \'env in (a,b)\'' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from delete" -l field-selector -d 'Only objects with these fields: status.phase=Running' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from delete" -l ignore-not-found -d 'Say nothing of an object that does not exist, and succeed' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from delete" -l cascade -d 'What becomes of the objects that it owns' -r -f -a "background\t''
foreground\t''
orphan\t''"
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from delete" -l grace-period -d 'Seconds that a pod has to stop [default: the pod\'s own]' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from delete" -l wait -d 'Whether to wait until the objects are gone' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from delete" -l timeout -d 'How long to wait [default: for ever]' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from delete" -l dry-run -d 'Only show what would happen' -r -f -a "none\t'Write'
client\t'Send no write at all'
server\t'Have the server check the write and store nothing'"
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from delete" -s o -l output -d 'Output format: json, yaml, name, wide, jsonpath=TEMPLATE, jsonpath-file=FILE or custom-columns=HEAD:PATH,...' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from delete" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from delete" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from delete" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from delete" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from delete" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from delete" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from delete" -s A -l all-namespaces -d 'In every namespace'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from delete" -l all -d 'Every object of the type'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from delete" -l now -d 'The same as --grace-period=1'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from delete" -l force -d 'Remove it from the API at once, without waiting for it to stop'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from delete" -l show-managed-fields -d 'Keep managedFields in JSON and YAML'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from delete" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from delete" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from delete" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from logs" -s c -l container -d 'The container [default: the pod\'s first]' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from logs" -s l -l selector -d 'The pods with these labels' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from logs" -l tail -d 'Only the last lines; -1 is all [default: all, or 10 with -l]' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from logs" -l since -d 'Only what is newer than this: 5m' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from logs" -l since-time -d 'Only what is newer than this RFC 3339 time' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from logs" -l limit-bytes -d 'At most this many bytes of each log' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from logs" -l max-log-requests -d 'The most logs to follow at once' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from logs" -s o -l output -d 'Output format' -r -f -a "text\t'The log\'s own bytes'
json\t'An array with an object for each line; with --follow, one object a line'"
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from logs" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from logs" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from logs" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from logs" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from logs" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from logs" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from logs" -l all-containers -d 'Every container of each pod'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from logs" -l all-pods -d 'Every pod of a workload, with --prefix'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from logs" -s f -l follow -d 'Keep printing as the log grows'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from logs" -s p -l previous -d 'The log of the container\'s previous run'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from logs" -l timestamps -d 'Begin each line with its time'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from logs" -l prefix -d 'Begin each line with its pod and container'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from logs" -l ignore-errors -d 'Go on with the other logs when one cannot be read'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from logs" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from logs" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand pod; and __fish_seen_subcommand_from logs" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cairn -n "__fish_cairn_using_subcommand login" -l project -d 'Work in this project (name or ID) until the next login or logout; a kept token spares the password' -r
complete -c cairn -n "__fish_cairn_using_subcommand login" -l shell -d 'The shell that --print-env writes for [default: the calling shell on Linux, else bash, or powershell on Windows]' -r -f -a "bash\t''
zsh\t''
fish\t''
powershell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand login" -s o -l output -d 'Output format' -r -f -a "table\t''
json\t''
yaml\t''"
complete -c cairn -n "__fish_cairn_using_subcommand login" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand login" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand login" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand login" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand login" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand login" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand login" -l password-stdin -d 'Read the password, or an application credential\'s secret, from stdin'
complete -c cairn -n "__fish_cairn_using_subcommand login" -l token-stdin -d 'Read a Keystone token from stdin'
complete -c cairn -n "__fish_cairn_using_subcommand login" -l print-env -d 'Print the OS_* variables that hand the token to Terraform, Ansible or openstack'
complete -c cairn -n "__fish_cairn_using_subcommand login" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand login" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand login" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cairn -n "__fish_cairn_using_subcommand logout" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand logout" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand logout" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand logout" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand logout" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand logout" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand logout" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand logout" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand logout" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cairn -n "__fish_cairn_using_subcommand kube-credential" -s o -l output -d 'Output format' -r -f -a "json\t''"
complete -c cairn -n "__fish_cairn_using_subcommand kube-credential" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand kube-credential" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand kube-credential" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand kube-credential" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand kube-credential" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand kube-credential" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand kube-credential" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand kube-credential" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand kube-credential" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cairn -n "__fish_cairn_using_subcommand token; and not __fish_seen_subcommand_from issue revoke inspect" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand token; and not __fish_seen_subcommand_from issue revoke inspect" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand token; and not __fish_seen_subcommand_from issue revoke inspect" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand token; and not __fish_seen_subcommand_from issue revoke inspect" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand token; and not __fish_seen_subcommand_from issue revoke inspect" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand token; and not __fish_seen_subcommand_from issue revoke inspect" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand token; and not __fish_seen_subcommand_from issue revoke inspect" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand token; and not __fish_seen_subcommand_from issue revoke inspect" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand token; and not __fish_seen_subcommand_from issue revoke inspect" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand token; and not __fish_seen_subcommand_from issue revoke inspect" -f -a "issue" -d 'Print a token: a new one if the credentials are at hand, else the kept one'
complete -c cairn -n "__fish_cairn_using_subcommand token; and not __fish_seen_subcommand_from issue revoke inspect" -f -a "revoke" -d 'Revoke a token'
complete -c cairn -n "__fish_cairn_using_subcommand token; and not __fish_seen_subcommand_from issue revoke inspect" -f -a "inspect" -d 'Open a Fernet token with its Keystone\'s keys, and no server'
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from issue" -s f -l format -d 'Output format [default: table]' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from issue" -s o -l output -d 'The same as --format' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from issue" -s c -l column -d 'Print only this column; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from issue" -l max-width -d 'Wrap the table to this width' -r
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from issue" -l prefix -d 'Put this before each shell variable\'s name' -r
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from issue" -l variable -d 'Print only this shell variable; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from issue" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from issue" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from issue" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from issue" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from issue" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from issue" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from issue" -l noindent -d 'Print JSON on one line'
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from issue" -l fit-width -d 'Wrap the table to the terminal\'s width, even in a pipe'
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from issue" -l print-empty -d 'Print the header of a table that has no rows'
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from issue" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from issue" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from issue" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from revoke" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from revoke" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from revoke" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from revoke" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from revoke" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from revoke" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from revoke" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from revoke" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from revoke" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from inspect" -l keys -d 'Keystone\'s key folder, whose files are named 0, 1, 2 and so on' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from inspect" -l auth-methods -d '`[auth] methods` from that Keystone\'s configuration, whose order gives each method its bit' -r
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from inspect" -s f -l format -d 'Output format [default: table]' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from inspect" -s o -l output -d 'The same as --format' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from inspect" -s c -l column -d 'Print only this column; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from inspect" -l max-width -d 'Wrap the table to this width' -r
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from inspect" -l prefix -d 'Put this before each shell variable\'s name' -r
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from inspect" -l variable -d 'Print only this shell variable; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from inspect" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from inspect" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from inspect" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from inspect" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from inspect" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from inspect" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from inspect" -l noindent -d 'Print JSON on one line'
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from inspect" -l fit-width -d 'Wrap the table to the terminal\'s width, even in a pipe'
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from inspect" -l print-empty -d 'Print the header of a table that has no rows'
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from inspect" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from inspect" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand token; and __fish_seen_subcommand_from inspect" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and not __fish_seen_subcommand_from list show" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and not __fish_seen_subcommand_from list show" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and not __fish_seen_subcommand_from list show" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and not __fish_seen_subcommand_from list show" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and not __fish_seen_subcommand_from list show" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and not __fish_seen_subcommand_from list show" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and not __fish_seen_subcommand_from list show" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and not __fish_seen_subcommand_from list show" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and not __fish_seen_subcommand_from list show" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and not __fish_seen_subcommand_from list show" -f -a "list" -d 'List the services'
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and not __fish_seen_subcommand_from list show" -f -a "show" -d 'Show one service'
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from list" -s f -l format -d 'Output format [default: table]' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
csv\t''"
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from list" -s o -l output -d 'The same as --format' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
csv\t''"
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from list" -s c -l column -d 'Print only this column; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from list" -l max-width -d 'Wrap the table to this width' -r
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from list" -l sort-column -d 'Sort by this column; repeat for ties' -r
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from list" -l quote -d 'Which CSV fields to quote' -r -f -a "all\t''
minimal\t''
none\t''
nonnumeric\t''"
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from list" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from list" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from list" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from list" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from list" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from list" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from list" -l noindent -d 'Print JSON on one line'
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from list" -l fit-width -d 'Wrap the table to the terminal\'s width, even in a pipe'
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from list" -l print-empty -d 'Print the header of a table that has no rows'
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from list" -l sort-ascending -d 'Sort upwards, which is the default'
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from list" -l sort-descending -d 'Sort downwards'
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from list" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from list" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from show" -s f -l format -d 'Output format [default: table]' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from show" -s o -l output -d 'The same as --format' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from show" -s c -l column -d 'Print only this column; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from show" -l max-width -d 'Wrap the table to this width' -r
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from show" -l prefix -d 'Put this before each shell variable\'s name' -r
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from show" -l variable -d 'Print only this shell variable; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from show" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from show" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from show" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from show" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from show" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from show" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from show" -l noindent -d 'Print JSON on one line'
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from show" -l fit-width -d 'Wrap the table to the terminal\'s width, even in a pipe'
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from show" -l print-empty -d 'Print the header of a table that has no rows'
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from show" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from show" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand catalog; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and not __fish_seen_subcommand_from create delete list set show" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and not __fish_seen_subcommand_from create delete list set show" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and not __fish_seen_subcommand_from create delete list set show" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand domain; and not __fish_seen_subcommand_from create delete list set show" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and not __fish_seen_subcommand_from create delete list set show" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand domain; and not __fish_seen_subcommand_from create delete list set show" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and not __fish_seen_subcommand_from create delete list set show" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and not __fish_seen_subcommand_from create delete list set show" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and not __fish_seen_subcommand_from create delete list set show" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and not __fish_seen_subcommand_from create delete list set show" -f -a "create" -d 'Create a domain'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and not __fish_seen_subcommand_from create delete list set show" -f -a "delete" -d 'Delete domains'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and not __fish_seen_subcommand_from create delete list set show" -f -a "list" -d 'List domains'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and not __fish_seen_subcommand_from create delete list set show" -f -a "set" -d 'Change a domain'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and not __fish_seen_subcommand_from create delete list set show" -f -a "show" -d 'Show a domain'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from create" -l description -d 'Description' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from create" -s f -l format -d 'Output format [default: table]' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from create" -s o -l output -d 'The same as --format' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from create" -s c -l column -d 'Print only this column; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from create" -l max-width -d 'Wrap the table to this width' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from create" -l prefix -d 'Put this before each shell variable\'s name' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from create" -l variable -d 'Print only this shell variable; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from create" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from create" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from create" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from create" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from create" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from create" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from create" -l enable -d 'Enable it; a new one is enabled unless --disable is given'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from create" -l disable -d 'The opposite of --enable'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from create" -l immutable -d 'Refuse changes and deletion'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from create" -l no-immutable -d 'The opposite of --immutable'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from create" -l or-show -d 'If the name is taken, show the one that has it'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from create" -l noindent -d 'Print JSON on one line'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from create" -l fit-width -d 'Wrap the table to the terminal\'s width, even in a pipe'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from create" -l print-empty -d 'Print the header of a table that has no rows'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from create" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from create" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from create" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from delete" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from delete" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from delete" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from delete" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from delete" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from delete" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from delete" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from delete" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from delete" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from list" -l name -d 'Only the one with this name' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from list" -s f -l format -d 'Output format [default: table]' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
csv\t''"
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from list" -s o -l output -d 'The same as --format' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
csv\t''"
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from list" -s c -l column -d 'Print only this column; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from list" -l max-width -d 'Wrap the table to this width' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from list" -l sort-column -d 'Sort by this column; repeat for ties' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from list" -l quote -d 'Which CSV fields to quote' -r -f -a "all\t''
minimal\t''
none\t''
nonnumeric\t''"
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from list" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from list" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from list" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from list" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from list" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from list" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from list" -l enabled -d 'Only those that are enabled'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from list" -l disabled -d 'The opposite of --enabled'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from list" -l noindent -d 'Print JSON on one line'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from list" -l fit-width -d 'Wrap the table to the terminal\'s width, even in a pipe'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from list" -l print-empty -d 'Print the header of a table that has no rows'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from list" -l sort-ascending -d 'Sort upwards, which is the default'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from list" -l sort-descending -d 'Sort downwards'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from list" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from list" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from set" -l name -d 'Name' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from set" -l description -d 'Description' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from set" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from set" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from set" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from set" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from set" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from set" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from set" -l enable -d 'Enable it; a new one is enabled unless --disable is given'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from set" -l disable -d 'The opposite of --enable'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from set" -l immutable -d 'Refuse changes and deletion'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from set" -l no-immutable -d 'The opposite of --immutable'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from set" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from set" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from set" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from show" -s f -l format -d 'Output format [default: table]' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from show" -s o -l output -d 'The same as --format' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from show" -s c -l column -d 'Print only this column; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from show" -l max-width -d 'Wrap the table to this width' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from show" -l prefix -d 'Put this before each shell variable\'s name' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from show" -l variable -d 'Print only this shell variable; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from show" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from show" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from show" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from show" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from show" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from show" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from show" -l noindent -d 'Print JSON on one line'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from show" -l fit-width -d 'Wrap the table to the terminal\'s width, even in a pipe'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from show" -l print-empty -d 'Print the header of a table that has no rows'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from show" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from show" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand domain; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand project; and not __fish_seen_subcommand_from create delete list set show" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and not __fish_seen_subcommand_from create delete list set show" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and not __fish_seen_subcommand_from create delete list set show" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand project; and not __fish_seen_subcommand_from create delete list set show" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and not __fish_seen_subcommand_from create delete list set show" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand project; and not __fish_seen_subcommand_from create delete list set show" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and not __fish_seen_subcommand_from create delete list set show" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand project; and not __fish_seen_subcommand_from create delete list set show" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand project; and not __fish_seen_subcommand_from create delete list set show" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand project; and not __fish_seen_subcommand_from create delete list set show" -f -a "create" -d 'Create a project'
complete -c cairn -n "__fish_cairn_using_subcommand project; and not __fish_seen_subcommand_from create delete list set show" -f -a "delete" -d 'Delete projects'
complete -c cairn -n "__fish_cairn_using_subcommand project; and not __fish_seen_subcommand_from create delete list set show" -f -a "list" -d 'List projects'
complete -c cairn -n "__fish_cairn_using_subcommand project; and not __fish_seen_subcommand_from create delete list set show" -f -a "set" -d 'Change a project'
complete -c cairn -n "__fish_cairn_using_subcommand project; and not __fish_seen_subcommand_from create delete list set show" -f -a "show" -d 'Show a project'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from create" -l property -d 'Store KEY=VALUE with it; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from create" -l domain -d 'The domain to make it in' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from create" -l parent -d 'The project to nest it in' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from create" -l description -d 'Description' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from create" -l tag -d 'Add this tag; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from create" -s f -l format -d 'Output format [default: table]' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from create" -s o -l output -d 'The same as --format' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from create" -s c -l column -d 'Print only this column; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from create" -l max-width -d 'Wrap the table to this width' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from create" -l prefix -d 'Put this before each shell variable\'s name' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from create" -l variable -d 'Print only this shell variable; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from create" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from create" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from create" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from create" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from create" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from create" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from create" -l enable -d 'Enable it; a new one is enabled unless --disable is given'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from create" -l disable -d 'The opposite of --enable'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from create" -l immutable -d 'Refuse changes and deletion'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from create" -l no-immutable -d 'The opposite of --immutable'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from create" -l or-show -d 'If the name is taken, show the one that has it'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from create" -l noindent -d 'Print JSON on one line'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from create" -l fit-width -d 'Wrap the table to the terminal\'s width, even in a pipe'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from create" -l print-empty -d 'Print the header of a table that has no rows'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from create" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from create" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from create" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from delete" -l domain -d 'The domain that it is in' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from delete" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from delete" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from delete" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from delete" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from delete" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from delete" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from delete" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from delete" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from delete" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from list" -l domain -d 'Only those of this domain' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from list" -l parent -d 'Only the children of this project' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from list" -l user -d 'Only those that this user has a role on' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from list" -l tags -d 'Only those with all these tags, separated by commas' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from list" -l tags-any -d 'Only those with any of these tags' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from list" -l not-tags -d 'Leave out those with all these tags' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from list" -l not-tags-any -d 'Leave out those with any of these tags' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from list" -l sort -d 'Sort by KEY[:asc|desc], with commas between keys' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from list" -l limit -d 'Fetch this many in each request' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from list" -l marker -d 'Begin after the one with this ID' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from list" -l max-items -d 'Print no more than this many' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from list" -s f -l format -d 'Output format [default: table]' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
csv\t''"
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from list" -s o -l output -d 'The same as --format' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
csv\t''"
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from list" -s c -l column -d 'Print only this column; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from list" -l max-width -d 'Wrap the table to this width' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from list" -l sort-column -d 'Sort by this column; repeat for ties' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from list" -l quote -d 'Which CSV fields to quote' -r -f -a "all\t''
minimal\t''
none\t''
nonnumeric\t''"
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from list" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from list" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from list" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from list" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from list" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from list" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from list" -l my-projects -d 'Only those that you have a role on'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from list" -l enabled -d 'Only those that are enabled'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from list" -l disabled -d 'The opposite of --enabled'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from list" -l long -d 'Print more columns'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from list" -l noindent -d 'Print JSON on one line'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from list" -l fit-width -d 'Wrap the table to the terminal\'s width, even in a pipe'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from list" -l print-empty -d 'Print the header of a table that has no rows'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from list" -l sort-ascending -d 'Sort upwards, which is the default'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from list" -l sort-descending -d 'Sort downwards'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from list" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from list" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from set" -l domain -d 'The domain that it is in' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from set" -l property -d 'Store KEY=VALUE with it; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from set" -l name -d 'Name' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from set" -l description -d 'Description' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from set" -l tag -d 'Add this tag; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from set" -l remove-tag -d 'Remove this tag; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from set" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from set" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from set" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from set" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from set" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from set" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from set" -l enable -d 'Enable it; a new one is enabled unless --disable is given'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from set" -l disable -d 'The opposite of --enable'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from set" -l immutable -d 'Refuse changes and deletion'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from set" -l no-immutable -d 'The opposite of --immutable'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from set" -l clear-tags -d 'Remove all its present tags'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from set" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from set" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from set" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from show" -l domain -d 'The domain that it is in' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from show" -s f -l format -d 'Output format [default: table]' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from show" -s o -l output -d 'The same as --format' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from show" -s c -l column -d 'Print only this column; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from show" -l max-width -d 'Wrap the table to this width' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from show" -l prefix -d 'Put this before each shell variable\'s name' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from show" -l variable -d 'Print only this shell variable; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from show" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from show" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from show" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from show" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from show" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from show" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from show" -l parents -d 'Add the IDs of the projects above it'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from show" -l children -d 'Add the IDs of the projects below it'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from show" -l noindent -d 'Print JSON on one line'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from show" -l fit-width -d 'Wrap the table to the terminal\'s width, even in a pipe'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from show" -l print-empty -d 'Print the header of a table that has no rows'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from show" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from show" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand project; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand user; and not __fish_seen_subcommand_from create delete list set show password" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and not __fish_seen_subcommand_from create delete list set show password" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and not __fish_seen_subcommand_from create delete list set show password" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand user; and not __fish_seen_subcommand_from create delete list set show password" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and not __fish_seen_subcommand_from create delete list set show password" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand user; and not __fish_seen_subcommand_from create delete list set show password" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and not __fish_seen_subcommand_from create delete list set show password" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand user; and not __fish_seen_subcommand_from create delete list set show password" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand user; and not __fish_seen_subcommand_from create delete list set show password" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand user; and not __fish_seen_subcommand_from create delete list set show password" -f -a "create" -d 'Create a user'
complete -c cairn -n "__fish_cairn_using_subcommand user; and not __fish_seen_subcommand_from create delete list set show password" -f -a "delete" -d 'Delete users'
complete -c cairn -n "__fish_cairn_using_subcommand user; and not __fish_seen_subcommand_from create delete list set show password" -f -a "list" -d 'List users'
complete -c cairn -n "__fish_cairn_using_subcommand user; and not __fish_seen_subcommand_from create delete list set show password" -f -a "set" -d 'Change a user'
complete -c cairn -n "__fish_cairn_using_subcommand user; and not __fish_seen_subcommand_from create delete list set show password" -f -a "show" -d 'Show a user'
complete -c cairn -n "__fish_cairn_using_subcommand user; and not __fish_seen_subcommand_from create delete list set show password" -f -a "password" -d 'Manage your own password'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -l domain -d 'The domain to make it in' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -l project -d 'Default project' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -l project-domain -d 'The domain of --project' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -l password -d 'Password, which others can see in the list of processes' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -l email -d 'Email address' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -l description -d 'Description' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -l multi-factor-auth-rule -d 'Methods that log in together, such as password,totp; repeat for alternatives' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -s f -l format -d 'Output format [default: table]' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -s o -l output -d 'The same as --format' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -s c -l column -d 'Print only this column; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -l max-width -d 'Wrap the table to this width' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -l prefix -d 'Put this before each shell variable\'s name' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -l variable -d 'Print only this shell variable; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -l password-prompt -d 'Ask for the password, or read it from stdin'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -l enable -d 'Enable it; a new one is enabled unless --disable is given'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -l disable -d 'The opposite of --enable'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -l ignore-lockout-failure-attempts -d 'Never lock the account after wrong passwords'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -l no-ignore-lockout-failure-attempts -d 'The opposite of --ignore-lockout-failure-attempts'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -l ignore-password-expiry -d 'Never let the password expire'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -l no-ignore-password-expiry -d 'The opposite of --ignore-password-expiry'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -l ignore-change-password-upon-first-use -d 'Do not demand a new password at the first login'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -l no-ignore-change-password-upon-first-use -d 'The opposite of --ignore-change-password-upon-first-use'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -l enable-lock-password -d 'Forbid changing the password'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -l disable-lock-password -d 'The opposite of --enable-lock-password'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -l enable-multi-factor-auth -d 'Enforce the user\'s multi-factor rules'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -l disable-multi-factor-auth -d 'The opposite of --enable-multi-factor-auth'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -l or-show -d 'If the name is taken, show the one that has it'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -l noindent -d 'Print JSON on one line'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -l fit-width -d 'Wrap the table to the terminal\'s width, even in a pipe'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -l print-empty -d 'Print the header of a table that has no rows'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from create" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from delete" -l domain -d 'The domain that it is in' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from delete" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from delete" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from delete" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from delete" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from delete" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from delete" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from delete" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from delete" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from delete" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from list" -l domain -d 'Only those of this domain' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from list" -l group -d 'Only the members of this group' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from list" -l project -d 'Only those with a role on this project' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from list" -l limit -d 'Fetch this many in each request' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from list" -l marker -d 'Begin after the one with this ID' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from list" -l max-items -d 'Print no more than this many' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from list" -s f -l format -d 'Output format [default: table]' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
csv\t''"
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from list" -s o -l output -d 'The same as --format' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
csv\t''"
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from list" -s c -l column -d 'Print only this column; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from list" -l max-width -d 'Wrap the table to this width' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from list" -l sort-column -d 'Sort by this column; repeat for ties' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from list" -l quote -d 'Which CSV fields to quote' -r -f -a "all\t''
minimal\t''
none\t''
nonnumeric\t''"
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from list" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from list" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from list" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from list" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from list" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from list" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from list" -l enabled -d 'Only those that are enabled'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from list" -l disabled -d 'The opposite of --enabled'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from list" -l long -d 'Print more columns'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from list" -l noindent -d 'Print JSON on one line'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from list" -l fit-width -d 'Wrap the table to the terminal\'s width, even in a pipe'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from list" -l print-empty -d 'Print the header of a table that has no rows'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from list" -l sort-ascending -d 'Sort upwards, which is the default'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from list" -l sort-descending -d 'Sort downwards'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from list" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from list" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from set" -l domain -d 'The domain that it is in' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from set" -l name -d 'Name' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from set" -l project -d 'Default project' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from set" -l project-domain -d 'The domain of --project' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from set" -l password -d 'Password, which others can see in the list of processes' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from set" -l email -d 'Email address' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from set" -l description -d 'Description' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from set" -l multi-factor-auth-rule -d 'Methods that log in together, such as password,totp; repeat for alternatives' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from set" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from set" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from set" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from set" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from set" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from set" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from set" -l password-prompt -d 'Ask for the password, or read it from stdin'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from set" -l enable -d 'Enable it; a new one is enabled unless --disable is given'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from set" -l disable -d 'The opposite of --enable'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from set" -l ignore-lockout-failure-attempts -d 'Never lock the account after wrong passwords'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from set" -l no-ignore-lockout-failure-attempts -d 'The opposite of --ignore-lockout-failure-attempts'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from set" -l ignore-password-expiry -d 'Never let the password expire'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from set" -l no-ignore-password-expiry -d 'The opposite of --ignore-password-expiry'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from set" -l ignore-change-password-upon-first-use -d 'Do not demand a new password at the first login'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from set" -l no-ignore-change-password-upon-first-use -d 'The opposite of --ignore-change-password-upon-first-use'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from set" -l enable-lock-password -d 'Forbid changing the password'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from set" -l disable-lock-password -d 'The opposite of --enable-lock-password'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from set" -l enable-multi-factor-auth -d 'Enforce the user\'s multi-factor rules'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from set" -l disable-multi-factor-auth -d 'The opposite of --enable-multi-factor-auth'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from set" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from set" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from set" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from show" -l domain -d 'The domain that it is in' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from show" -s f -l format -d 'Output format [default: table]' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from show" -s o -l output -d 'The same as --format' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from show" -s c -l column -d 'Print only this column; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from show" -l max-width -d 'Wrap the table to this width' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from show" -l prefix -d 'Put this before each shell variable\'s name' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from show" -l variable -d 'Print only this shell variable; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from show" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from show" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from show" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from show" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from show" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from show" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from show" -l noindent -d 'Print JSON on one line'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from show" -l fit-width -d 'Wrap the table to the terminal\'s width, even in a pipe'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from show" -l print-empty -d 'Print the header of a table that has no rows'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from show" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from show" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from password" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from password" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from password" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from password" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from password" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from password" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from password" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from password" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from password" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand user; and __fish_seen_subcommand_from password" -f -a "set" -d 'Change your own password, which ends all your tokens'
complete -c cairn -n "__fish_cairn_using_subcommand group; and not __fish_seen_subcommand_from create delete list set show add remove contains" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and not __fish_seen_subcommand_from create delete list set show add remove contains" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and not __fish_seen_subcommand_from create delete list set show add remove contains" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand group; and not __fish_seen_subcommand_from create delete list set show add remove contains" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and not __fish_seen_subcommand_from create delete list set show add remove contains" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand group; and not __fish_seen_subcommand_from create delete list set show add remove contains" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and not __fish_seen_subcommand_from create delete list set show add remove contains" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand group; and not __fish_seen_subcommand_from create delete list set show add remove contains" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand group; and not __fish_seen_subcommand_from create delete list set show add remove contains" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand group; and not __fish_seen_subcommand_from create delete list set show add remove contains" -f -a "create" -d 'Create a group'
complete -c cairn -n "__fish_cairn_using_subcommand group; and not __fish_seen_subcommand_from create delete list set show add remove contains" -f -a "delete" -d 'Delete groups'
complete -c cairn -n "__fish_cairn_using_subcommand group; and not __fish_seen_subcommand_from create delete list set show add remove contains" -f -a "list" -d 'List groups'
complete -c cairn -n "__fish_cairn_using_subcommand group; and not __fish_seen_subcommand_from create delete list set show add remove contains" -f -a "set" -d 'Change a group'
complete -c cairn -n "__fish_cairn_using_subcommand group; and not __fish_seen_subcommand_from create delete list set show add remove contains" -f -a "show" -d 'Show a group'
complete -c cairn -n "__fish_cairn_using_subcommand group; and not __fish_seen_subcommand_from create delete list set show add remove contains" -f -a "add" -d 'Add users to a group'
complete -c cairn -n "__fish_cairn_using_subcommand group; and not __fish_seen_subcommand_from create delete list set show add remove contains" -f -a "remove" -d 'Remove users from a group'
complete -c cairn -n "__fish_cairn_using_subcommand group; and not __fish_seen_subcommand_from create delete list set show add remove contains" -f -a "contains" -d 'Say whether users are in a group'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from create" -l domain -d 'The domain to make it in' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from create" -l description -d 'Description' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from create" -s f -l format -d 'Output format [default: table]' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from create" -s o -l output -d 'The same as --format' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from create" -s c -l column -d 'Print only this column; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from create" -l max-width -d 'Wrap the table to this width' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from create" -l prefix -d 'Put this before each shell variable\'s name' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from create" -l variable -d 'Print only this shell variable; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from create" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from create" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from create" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from create" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from create" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from create" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from create" -l or-show -d 'If the name is taken, show the one that has it'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from create" -l noindent -d 'Print JSON on one line'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from create" -l fit-width -d 'Wrap the table to the terminal\'s width, even in a pipe'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from create" -l print-empty -d 'Print the header of a table that has no rows'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from create" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from create" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from create" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from delete" -l domain -d 'The domain that it is in' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from delete" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from delete" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from delete" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from delete" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from delete" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from delete" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from delete" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from delete" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from delete" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from list" -l domain -d 'Only those of this domain' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from list" -l user -d 'Only the groups of this user' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from list" -l user-domain -d 'The domain of --user' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from list" -s f -l format -d 'Output format [default: table]' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
csv\t''"
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from list" -s o -l output -d 'The same as --format' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
csv\t''"
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from list" -s c -l column -d 'Print only this column; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from list" -l max-width -d 'Wrap the table to this width' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from list" -l sort-column -d 'Sort by this column; repeat for ties' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from list" -l quote -d 'Which CSV fields to quote' -r -f -a "all\t''
minimal\t''
none\t''
nonnumeric\t''"
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from list" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from list" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from list" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from list" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from list" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from list" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from list" -l long -d 'Print more columns'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from list" -l noindent -d 'Print JSON on one line'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from list" -l fit-width -d 'Wrap the table to the terminal\'s width, even in a pipe'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from list" -l print-empty -d 'Print the header of a table that has no rows'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from list" -l sort-ascending -d 'Sort upwards, which is the default'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from list" -l sort-descending -d 'Sort downwards'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from list" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from list" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from set" -l domain -d 'The domain that it is in' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from set" -l name -d 'Name' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from set" -l description -d 'Description' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from set" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from set" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from set" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from set" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from set" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from set" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from set" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from set" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from set" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from show" -l domain -d 'The domain that it is in' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from show" -s f -l format -d 'Output format [default: table]' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from show" -s o -l output -d 'The same as --format' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from show" -s c -l column -d 'Print only this column; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from show" -l max-width -d 'Wrap the table to this width' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from show" -l prefix -d 'Put this before each shell variable\'s name' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from show" -l variable -d 'Print only this shell variable; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from show" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from show" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from show" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from show" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from show" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from show" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from show" -l noindent -d 'Print JSON on one line'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from show" -l fit-width -d 'Wrap the table to the terminal\'s width, even in a pipe'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from show" -l print-empty -d 'Print the header of a table that has no rows'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from show" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from show" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from add" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from add" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from add" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from add" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from add" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from add" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from add" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from add" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from add" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from add" -f -a "user" -d 'Name the group, then the users'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from remove" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from remove" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from remove" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from remove" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from remove" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from remove" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from remove" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from remove" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from remove" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from remove" -f -a "user" -d 'Name the group, then the users'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from contains" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from contains" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from contains" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from contains" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from contains" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from contains" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from contains" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from contains" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from contains" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand group; and __fish_seen_subcommand_from contains" -f -a "user" -d 'Name the group, then the user. A member is reported on stdout, anyone else on stderr; both exit with 0'
complete -c cairn -n "__fish_cairn_using_subcommand role; and not __fish_seen_subcommand_from create delete list set show add remove assignment" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and not __fish_seen_subcommand_from create delete list set show add remove assignment" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and not __fish_seen_subcommand_from create delete list set show add remove assignment" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand role; and not __fish_seen_subcommand_from create delete list set show add remove assignment" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and not __fish_seen_subcommand_from create delete list set show add remove assignment" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand role; and not __fish_seen_subcommand_from create delete list set show add remove assignment" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and not __fish_seen_subcommand_from create delete list set show add remove assignment" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand role; and not __fish_seen_subcommand_from create delete list set show add remove assignment" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand role; and not __fish_seen_subcommand_from create delete list set show add remove assignment" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand role; and not __fish_seen_subcommand_from create delete list set show add remove assignment" -f -a "create" -d 'Create a role'
complete -c cairn -n "__fish_cairn_using_subcommand role; and not __fish_seen_subcommand_from create delete list set show add remove assignment" -f -a "delete" -d 'Delete roles'
complete -c cairn -n "__fish_cairn_using_subcommand role; and not __fish_seen_subcommand_from create delete list set show add remove assignment" -f -a "list" -d 'List roles'
complete -c cairn -n "__fish_cairn_using_subcommand role; and not __fish_seen_subcommand_from create delete list set show add remove assignment" -f -a "set" -d 'Change a role'
complete -c cairn -n "__fish_cairn_using_subcommand role; and not __fish_seen_subcommand_from create delete list set show add remove assignment" -f -a "show" -d 'Show a role'
complete -c cairn -n "__fish_cairn_using_subcommand role; and not __fish_seen_subcommand_from create delete list set show add remove assignment" -f -a "add" -d 'Give a user or group a role on a project, a domain or the system'
complete -c cairn -n "__fish_cairn_using_subcommand role; and not __fish_seen_subcommand_from create delete list set show add remove assignment" -f -a "remove" -d 'Take a role from a user or group'
complete -c cairn -n "__fish_cairn_using_subcommand role; and not __fish_seen_subcommand_from create delete list set show add remove assignment" -f -a "assignment" -d 'See who has which role'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from create" -l domain -d 'The domain to make it in' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from create" -l description -d 'Description' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from create" -s f -l format -d 'Output format [default: table]' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from create" -s o -l output -d 'The same as --format' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from create" -s c -l column -d 'Print only this column; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from create" -l max-width -d 'Wrap the table to this width' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from create" -l prefix -d 'Put this before each shell variable\'s name' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from create" -l variable -d 'Print only this shell variable; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from create" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from create" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from create" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from create" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from create" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from create" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from create" -l immutable -d 'Refuse changes and deletion'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from create" -l no-immutable -d 'The opposite of --immutable'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from create" -l or-show -d 'If the name is taken, show the one that has it'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from create" -l noindent -d 'Print JSON on one line'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from create" -l fit-width -d 'Wrap the table to the terminal\'s width, even in a pipe'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from create" -l print-empty -d 'Print the header of a table that has no rows'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from create" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from create" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from create" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from delete" -l domain -d 'The domain that it is in' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from delete" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from delete" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from delete" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from delete" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from delete" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from delete" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from delete" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from delete" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from delete" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from list" -l domain -d 'The roles of this domain, instead of the global ones' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from list" -s f -l format -d 'Output format [default: table]' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
csv\t''"
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from list" -s o -l output -d 'The same as --format' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
csv\t''"
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from list" -s c -l column -d 'Print only this column; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from list" -l max-width -d 'Wrap the table to this width' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from list" -l sort-column -d 'Sort by this column; repeat for ties' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from list" -l quote -d 'Which CSV fields to quote' -r -f -a "all\t''
minimal\t''
none\t''
nonnumeric\t''"
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from list" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from list" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from list" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from list" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from list" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from list" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from list" -l noindent -d 'Print JSON on one line'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from list" -l fit-width -d 'Wrap the table to the terminal\'s width, even in a pipe'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from list" -l print-empty -d 'Print the header of a table that has no rows'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from list" -l sort-ascending -d 'Sort upwards, which is the default'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from list" -l sort-descending -d 'Sort downwards'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from list" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from list" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from set" -l domain -d 'The domain that it is in' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from set" -l name -d 'Name' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from set" -l description -d 'Description' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from set" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from set" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from set" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from set" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from set" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from set" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from set" -l immutable -d 'Refuse changes and deletion'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from set" -l no-immutable -d 'The opposite of --immutable'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from set" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from set" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from set" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from show" -l domain -d 'The domain that it is in' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from show" -s f -l format -d 'Output format [default: table]' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from show" -s o -l output -d 'The same as --format' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from show" -s c -l column -d 'Print only this column; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from show" -l max-width -d 'Wrap the table to this width' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from show" -l prefix -d 'Put this before each shell variable\'s name' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from show" -l variable -d 'Print only this shell variable; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from show" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from show" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from show" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from show" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from show" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from show" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from show" -l noindent -d 'Print JSON on one line'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from show" -l fit-width -d 'Wrap the table to the terminal\'s width, even in a pipe'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from show" -l print-empty -d 'Print the header of a table that has no rows'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from show" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from show" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from add" -l user -d 'The user who has the role' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from add" -l group -d 'The group that has the role' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from add" -l project -d 'The project that the role is on' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from add" -l domain -d 'The domain that the role is on' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from add" -l system -d 'The role is on the whole system' -r -f -a "all\t''"
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from add" -l user-domain -d 'The domain of the user' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from add" -l group-domain -d 'The domain of the group' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from add" -l project-domain -d 'The domain of the project' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from add" -l role-domain -d 'The domain of a role that is not global' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from add" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from add" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from add" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from add" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from add" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from add" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from add" -l inherited -d 'The role holds in the projects below, and not in the domain or project itself'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from add" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from add" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from add" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from remove" -l user -d 'The user who has the role' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from remove" -l group -d 'The group that has the role' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from remove" -l project -d 'The project that the role is on' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from remove" -l domain -d 'The domain that the role is on' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from remove" -l system -d 'The role is on the whole system' -r -f -a "all\t''"
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from remove" -l user-domain -d 'The domain of the user' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from remove" -l group-domain -d 'The domain of the group' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from remove" -l project-domain -d 'The domain of the project' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from remove" -l role-domain -d 'The domain of a role that is not global' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from remove" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from remove" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from remove" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from remove" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from remove" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from remove" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from remove" -l inherited -d 'The role holds in the projects below, and not in the domain or project itself'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from remove" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from remove" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from remove" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from assignment" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from assignment" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from assignment" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from assignment" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from assignment" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from assignment" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from assignment" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from assignment" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from assignment" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand role; and __fish_seen_subcommand_from assignment" -f -a "list" -d 'List role assignments'
complete -c cairn -n "__fish_cairn_using_subcommand service; and not __fish_seen_subcommand_from create delete list set show" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and not __fish_seen_subcommand_from create delete list set show" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and not __fish_seen_subcommand_from create delete list set show" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand service; and not __fish_seen_subcommand_from create delete list set show" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and not __fish_seen_subcommand_from create delete list set show" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand service; and not __fish_seen_subcommand_from create delete list set show" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and not __fish_seen_subcommand_from create delete list set show" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand service; and not __fish_seen_subcommand_from create delete list set show" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand service; and not __fish_seen_subcommand_from create delete list set show" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand service; and not __fish_seen_subcommand_from create delete list set show" -f -a "create" -d 'Create a service'
complete -c cairn -n "__fish_cairn_using_subcommand service; and not __fish_seen_subcommand_from create delete list set show" -f -a "delete" -d 'Delete services'
complete -c cairn -n "__fish_cairn_using_subcommand service; and not __fish_seen_subcommand_from create delete list set show" -f -a "list" -d 'List services'
complete -c cairn -n "__fish_cairn_using_subcommand service; and not __fish_seen_subcommand_from create delete list set show" -f -a "set" -d 'Change a service'
complete -c cairn -n "__fish_cairn_using_subcommand service; and not __fish_seen_subcommand_from create delete list set show" -f -a "show" -d 'Show a service'
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from create" -l name -d 'Name' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from create" -l description -d 'Description' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from create" -s f -l format -d 'Output format [default: table]' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from create" -s o -l output -d 'The same as --format' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from create" -s c -l column -d 'Print only this column; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from create" -l max-width -d 'Wrap the table to this width' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from create" -l prefix -d 'Put this before each shell variable\'s name' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from create" -l variable -d 'Print only this shell variable; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from create" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from create" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from create" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from create" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from create" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from create" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from create" -l enable -d 'Enable it; a new one is enabled unless --disable is given'
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from create" -l disable -d 'The opposite of --enable'
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from create" -l noindent -d 'Print JSON on one line'
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from create" -l fit-width -d 'Wrap the table to the terminal\'s width, even in a pipe'
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from create" -l print-empty -d 'Print the header of a table that has no rows'
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from create" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from create" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from create" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from delete" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from delete" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from delete" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from delete" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from delete" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from delete" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from delete" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from delete" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from delete" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from list" -s f -l format -d 'Output format [default: table]' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
csv\t''"
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from list" -s o -l output -d 'The same as --format' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
csv\t''"
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from list" -s c -l column -d 'Print only this column; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from list" -l max-width -d 'Wrap the table to this width' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from list" -l sort-column -d 'Sort by this column; repeat for ties' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from list" -l quote -d 'Which CSV fields to quote' -r -f -a "all\t''
minimal\t''
none\t''
nonnumeric\t''"
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from list" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from list" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from list" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from list" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from list" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from list" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from list" -l long -d 'Print more columns'
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from list" -l noindent -d 'Print JSON on one line'
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from list" -l fit-width -d 'Wrap the table to the terminal\'s width, even in a pipe'
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from list" -l print-empty -d 'Print the header of a table that has no rows'
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from list" -l sort-ascending -d 'Sort upwards, which is the default'
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from list" -l sort-descending -d 'Sort downwards'
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from list" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from list" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from set" -l type -d 'Type, such as image' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from set" -l name -d 'Name' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from set" -l description -d 'Description' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from set" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from set" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from set" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from set" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from set" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from set" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from set" -l enable -d 'Enable it; a new one is enabled unless --disable is given'
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from set" -l disable -d 'The opposite of --enable'
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from set" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from set" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from set" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from show" -s f -l format -d 'Output format [default: table]' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from show" -s o -l output -d 'The same as --format' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from show" -s c -l column -d 'Print only this column; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from show" -l max-width -d 'Wrap the table to this width' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from show" -l prefix -d 'Put this before each shell variable\'s name' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from show" -l variable -d 'Print only this shell variable; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from show" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from show" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from show" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from show" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from show" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from show" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from show" -l noindent -d 'Print JSON on one line'
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from show" -l fit-width -d 'Wrap the table to the terminal\'s width, even in a pipe'
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from show" -l print-empty -d 'Print the header of a table that has no rows'
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from show" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from show" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand service; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and not __fish_seen_subcommand_from create delete list set show add remove" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and not __fish_seen_subcommand_from create delete list set show add remove" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and not __fish_seen_subcommand_from create delete list set show add remove" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and not __fish_seen_subcommand_from create delete list set show add remove" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and not __fish_seen_subcommand_from create delete list set show add remove" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and not __fish_seen_subcommand_from create delete list set show add remove" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and not __fish_seen_subcommand_from create delete list set show add remove" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and not __fish_seen_subcommand_from create delete list set show add remove" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and not __fish_seen_subcommand_from create delete list set show add remove" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and not __fish_seen_subcommand_from create delete list set show add remove" -f -a "create" -d 'Create an endpoint'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and not __fish_seen_subcommand_from create delete list set show add remove" -f -a "delete" -d 'Delete endpoints'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and not __fish_seen_subcommand_from create delete list set show add remove" -f -a "list" -d 'List endpoints'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and not __fish_seen_subcommand_from create delete list set show add remove" -f -a "set" -d 'Change an endpoint'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and not __fish_seen_subcommand_from create delete list set show add remove" -f -a "show" -d 'Show an endpoint'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and not __fish_seen_subcommand_from create delete list set show add remove" -f -a "add" -d 'Tie an endpoint to a project, whose catalog then holds only the endpoints tied to it'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and not __fish_seen_subcommand_from create delete list set show add remove" -f -a "remove" -d 'Untie an endpoint from a project'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from create" -l region -d 'Region' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from create" -s f -l format -d 'Output format [default: table]' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from create" -s o -l output -d 'The same as --format' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from create" -s c -l column -d 'Print only this column; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from create" -l max-width -d 'Wrap the table to this width' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from create" -l prefix -d 'Put this before each shell variable\'s name' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from create" -l variable -d 'Print only this shell variable; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from create" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from create" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from create" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from create" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from create" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from create" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from create" -l enable -d 'Enable it; a new one is enabled unless --disable is given'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from create" -l disable -d 'The opposite of --enable'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from create" -l noindent -d 'Print JSON on one line'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from create" -l fit-width -d 'Wrap the table to the terminal\'s width, even in a pipe'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from create" -l print-empty -d 'Print the header of a table that has no rows'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from create" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from create" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from create" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from delete" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from delete" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from delete" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from delete" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from delete" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from delete" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from delete" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from delete" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from delete" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from list" -l service -d 'Only those of this service' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from list" -l interface -d 'Interface' -r -f -a "admin\t''
public\t''
internal\t''"
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from list" -l region -d 'Only those in this region' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from list" -l project -d 'Only those tied to this project' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from list" -l project-domain -d 'The domain of --project' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from list" -l endpoint -d 'List the projects tied to this endpoint instead' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from list" -s f -l format -d 'Output format [default: table]' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
csv\t''"
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from list" -s o -l output -d 'The same as --format' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
csv\t''"
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from list" -s c -l column -d 'Print only this column; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from list" -l max-width -d 'Wrap the table to this width' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from list" -l sort-column -d 'Sort by this column; repeat for ties' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from list" -l quote -d 'Which CSV fields to quote' -r -f -a "all\t''
minimal\t''
none\t''
nonnumeric\t''"
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from list" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from list" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from list" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from list" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from list" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from list" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from list" -l noindent -d 'Print JSON on one line'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from list" -l fit-width -d 'Wrap the table to the terminal\'s width, even in a pipe'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from list" -l print-empty -d 'Print the header of a table that has no rows'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from list" -l sort-ascending -d 'Sort upwards, which is the default'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from list" -l sort-descending -d 'Sort downwards'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from list" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from list" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from set" -l service -d 'Service, by name, type or ID' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from set" -l interface -d 'Interface' -r -f -a "admin\t''
public\t''
internal\t''"
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from set" -l url -d 'Address' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from set" -l region -d 'Region' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from set" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from set" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from set" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from set" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from set" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from set" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from set" -l enable -d 'Enable it; a new one is enabled unless --disable is given'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from set" -l disable -d 'The opposite of --enable'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from set" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from set" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from set" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from show" -s f -l format -d 'Output format [default: table]' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from show" -s o -l output -d 'The same as --format' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from show" -s c -l column -d 'Print only this column; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from show" -l max-width -d 'Wrap the table to this width' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from show" -l prefix -d 'Put this before each shell variable\'s name' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from show" -l variable -d 'Print only this shell variable; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from show" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from show" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from show" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from show" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from show" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from show" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from show" -l noindent -d 'Print JSON on one line'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from show" -l fit-width -d 'Wrap the table to the terminal\'s width, even in a pipe'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from show" -l print-empty -d 'Print the header of a table that has no rows'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from show" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from show" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from add" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from add" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from add" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from add" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from add" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from add" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from add" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from add" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from add" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from add" -f -a "project" -d 'Name the endpoint, then the project'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from remove" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from remove" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from remove" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from remove" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from remove" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from remove" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from remove" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from remove" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from remove" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand endpoint; and __fish_seen_subcommand_from remove" -f -a "project" -d 'Name the endpoint, then the project'
complete -c cairn -n "__fish_cairn_using_subcommand region; and not __fish_seen_subcommand_from create delete list set show" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and not __fish_seen_subcommand_from create delete list set show" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and not __fish_seen_subcommand_from create delete list set show" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand region; and not __fish_seen_subcommand_from create delete list set show" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and not __fish_seen_subcommand_from create delete list set show" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand region; and not __fish_seen_subcommand_from create delete list set show" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and not __fish_seen_subcommand_from create delete list set show" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand region; and not __fish_seen_subcommand_from create delete list set show" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand region; and not __fish_seen_subcommand_from create delete list set show" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand region; and not __fish_seen_subcommand_from create delete list set show" -f -a "create" -d 'Create a region'
complete -c cairn -n "__fish_cairn_using_subcommand region; and not __fish_seen_subcommand_from create delete list set show" -f -a "delete" -d 'Delete regions'
complete -c cairn -n "__fish_cairn_using_subcommand region; and not __fish_seen_subcommand_from create delete list set show" -f -a "list" -d 'List regions'
complete -c cairn -n "__fish_cairn_using_subcommand region; and not __fish_seen_subcommand_from create delete list set show" -f -a "set" -d 'Change a region'
complete -c cairn -n "__fish_cairn_using_subcommand region; and not __fish_seen_subcommand_from create delete list set show" -f -a "show" -d 'Show a region'
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from create" -l parent-region -d 'The region to nest it in' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from create" -l description -d 'Description' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from create" -s f -l format -d 'Output format [default: table]' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from create" -s o -l output -d 'The same as --format' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from create" -s c -l column -d 'Print only this column; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from create" -l max-width -d 'Wrap the table to this width' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from create" -l prefix -d 'Put this before each shell variable\'s name' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from create" -l variable -d 'Print only this shell variable; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from create" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from create" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from create" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from create" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from create" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from create" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from create" -l noindent -d 'Print JSON on one line'
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from create" -l fit-width -d 'Wrap the table to the terminal\'s width, even in a pipe'
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from create" -l print-empty -d 'Print the header of a table that has no rows'
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from create" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from create" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from create" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from delete" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from delete" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from delete" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from delete" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from delete" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from delete" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from delete" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from delete" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from delete" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from list" -l parent-region -d 'Only the children of this region' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from list" -s f -l format -d 'Output format [default: table]' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
csv\t''"
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from list" -s o -l output -d 'The same as --format' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
csv\t''"
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from list" -s c -l column -d 'Print only this column; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from list" -l max-width -d 'Wrap the table to this width' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from list" -l sort-column -d 'Sort by this column; repeat for ties' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from list" -l quote -d 'Which CSV fields to quote' -r -f -a "all\t''
minimal\t''
none\t''
nonnumeric\t''"
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from list" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from list" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from list" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from list" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from list" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from list" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from list" -l noindent -d 'Print JSON on one line'
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from list" -l fit-width -d 'Wrap the table to the terminal\'s width, even in a pipe'
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from list" -l print-empty -d 'Print the header of a table that has no rows'
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from list" -l sort-ascending -d 'Sort upwards, which is the default'
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from list" -l sort-descending -d 'Sort downwards'
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from list" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from list" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from set" -l parent-region -d 'The region to nest it in' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from set" -l description -d 'Description' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from set" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from set" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from set" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from set" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from set" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from set" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from set" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from set" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from set" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from show" -s f -l format -d 'Output format [default: table]' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from show" -s o -l output -d 'The same as --format' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from show" -s c -l column -d 'Print only this column; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from show" -l max-width -d 'Wrap the table to this width' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from show" -l prefix -d 'Put this before each shell variable\'s name' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from show" -l variable -d 'Print only this shell variable; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from show" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from show" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from show" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from show" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from show" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from show" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from show" -l noindent -d 'Print JSON on one line'
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from show" -l fit-width -d 'Wrap the table to the terminal\'s width, even in a pipe'
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from show" -l print-empty -d 'Print the header of a table that has no rows'
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from show" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from show" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand region; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand application; and not __fish_seen_subcommand_from credential" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand application; and not __fish_seen_subcommand_from credential" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand application; and not __fish_seen_subcommand_from credential" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand application; and not __fish_seen_subcommand_from credential" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand application; and not __fish_seen_subcommand_from credential" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand application; and not __fish_seen_subcommand_from credential" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand application; and not __fish_seen_subcommand_from credential" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand application; and not __fish_seen_subcommand_from credential" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand application; and not __fish_seen_subcommand_from credential" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand application; and not __fish_seen_subcommand_from credential" -f -a "credential" -d 'Manage the credentials that let a program act for you in one project'
complete -c cairn -n "__fish_cairn_using_subcommand application; and __fish_seen_subcommand_from credential" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand application; and __fish_seen_subcommand_from credential" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand application; and __fish_seen_subcommand_from credential" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand application; and __fish_seen_subcommand_from credential" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand application; and __fish_seen_subcommand_from credential" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand application; and __fish_seen_subcommand_from credential" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand application; and __fish_seen_subcommand_from credential" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand application; and __fish_seen_subcommand_from credential" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand application; and __fish_seen_subcommand_from credential" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand application; and __fish_seen_subcommand_from credential" -f -a "create" -d 'Create one in the current project, and print its secret this once'
complete -c cairn -n "__fish_cairn_using_subcommand application; and __fish_seen_subcommand_from credential" -f -a "delete" -d 'Delete some of yours'
complete -c cairn -n "__fish_cairn_using_subcommand application; and __fish_seen_subcommand_from credential" -f -a "list" -d 'List yours, or another user\'s'
complete -c cairn -n "__fish_cairn_using_subcommand application; and __fish_seen_subcommand_from credential" -f -a "show" -d 'Show one of yours'
complete -c cairn -n "__fish_cairn_using_subcommand image; and not __fish_seen_subcommand_from list show create save delete set unset inspect stage import add remove member stores task" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and not __fish_seen_subcommand_from list show create save delete set unset inspect stage import add remove member stores task" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and not __fish_seen_subcommand_from list show create save delete set unset inspect stage import add remove member stores task" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand image; and not __fish_seen_subcommand_from list show create save delete set unset inspect stage import add remove member stores task" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and not __fish_seen_subcommand_from list show create save delete set unset inspect stage import add remove member stores task" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand image; and not __fish_seen_subcommand_from list show create save delete set unset inspect stage import add remove member stores task" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and not __fish_seen_subcommand_from list show create save delete set unset inspect stage import add remove member stores task" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand image; and not __fish_seen_subcommand_from list show create save delete set unset inspect stage import add remove member stores task" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand image; and not __fish_seen_subcommand_from list show create save delete set unset inspect stage import add remove member stores task" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand image; and not __fish_seen_subcommand_from list show create save delete set unset inspect stage import add remove member stores task" -f -a "list" -d 'List images'
complete -c cairn -n "__fish_cairn_using_subcommand image; and not __fish_seen_subcommand_from list show create save delete set unset inspect stage import add remove member stores task" -f -a "show" -d 'Show an image'
complete -c cairn -n "__fish_cairn_using_subcommand image; and not __fish_seen_subcommand_from list show create save delete set unset inspect stage import add remove member stores task" -f -a "create" -d 'Create an image and upload its data'
complete -c cairn -n "__fish_cairn_using_subcommand image; and not __fish_seen_subcommand_from list show create save delete set unset inspect stage import add remove member stores task" -f -a "save" -d 'Download an image'
complete -c cairn -n "__fish_cairn_using_subcommand image; and not __fish_seen_subcommand_from list show create save delete set unset inspect stage import add remove member stores task" -f -a "delete" -d 'Delete images, or their copies in one store'
complete -c cairn -n "__fish_cairn_using_subcommand image; and not __fish_seen_subcommand_from list show create save delete set unset inspect stage import add remove member stores task" -f -a "set" -d 'Change an image, or answer the offer of a shared one'
complete -c cairn -n "__fish_cairn_using_subcommand image; and not __fish_seen_subcommand_from list show create save delete set unset inspect stage import add remove member stores task" -f -a "unset" -d 'Remove tags and properties from an image'
complete -c cairn -n "__fish_cairn_using_subcommand image; and not __fish_seen_subcommand_from list show create save delete set unset inspect stage import add remove member stores task" -f -a "inspect" -d 'Show a file\'s disk format, virtual size and safety, with no server; exit 1 if it is unsafe'
complete -c cairn -n "__fish_cairn_using_subcommand image; and not __fish_seen_subcommand_from list show create save delete set unset inspect stage import add remove member stores task" -f -a "stage" -d 'Upload a queued image\'s data to the staging area, for `image import`'
complete -c cairn -n "__fish_cairn_using_subcommand image; and not __fish_seen_subcommand_from list show create save delete set unset inspect stage import add remove member stores task" -f -a "import" -d 'Import staged data or a URL into an image, or copy it to more stores'
complete -c cairn -n "__fish_cairn_using_subcommand image; and not __fish_seen_subcommand_from list show create save delete set unset inspect stage import add remove member stores task" -f -a "add" -d 'Share an image with a project'
complete -c cairn -n "__fish_cairn_using_subcommand image; and not __fish_seen_subcommand_from list show create save delete set unset inspect stage import add remove member stores task" -f -a "remove" -d 'Stop sharing an image with a project'
complete -c cairn -n "__fish_cairn_using_subcommand image; and not __fish_seen_subcommand_from list show create save delete set unset inspect stage import add remove member stores task" -f -a "member" -d 'See which projects an image is shared with'
complete -c cairn -n "__fish_cairn_using_subcommand image; and not __fish_seen_subcommand_from list show create save delete set unset inspect stage import add remove member stores task" -f -a "stores" -d 'See the places that keep image data'
complete -c cairn -n "__fish_cairn_using_subcommand image; and not __fish_seen_subcommand_from list show create save delete set unset inspect stage import add remove member stores task" -f -a "task" -d 'See imports, running and recent; this takes an admin'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -l property -d 'Only images with this property; can be repeated' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -l name -d 'Only images with this name' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -l status -d 'Only images with this status' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -l member-status -d 'Which of the images shared with your project to list [default: accepted]' -r -f -a "accepted\t''
pending\t''
rejected\t''
all\t''"
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -l project -d 'The image\'s project, by name or ID' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -l project-domain -d 'That project\'s domain, by name or ID' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -l tag -d 'Only images with this tag; can be repeated' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -l sort -d 'Sort by these fields, separated by commas' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -l limit -l max-items -d 'Fetch only this many, the newest first' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -l marker -d 'Only images older than this one, by name or ID' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -l page-size -d 'Accepted for scripts written for the openstack client; it has no effect' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -s f -l format -d 'Output format [default: table]' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
csv\t''"
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -s o -l output -d 'The same as --format' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
csv\t''"
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -s c -l column -d 'Print only this column; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -l max-width -d 'Wrap the table to this width' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -l sort-column -d 'Sort by this column; repeat for ties' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -l quote -d 'Which CSV fields to quote' -r -f -a "all\t''
minimal\t''
none\t''
nonnumeric\t''"
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -l public -d 'Visibility public: listed for every project'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -l private -d 'Visibility private: for its owner alone'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -l community -d 'Visibility community: usable by every project, listed for its owner'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -l shared -d 'Visibility shared: for its owner and its members'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -l all -d 'Every visibility, with other projects\' community images'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -l hidden -d 'The hidden images instead of the others'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -l long -d 'Show more columns'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -l noindent -d 'Print JSON on one line'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -l fit-width -d 'Wrap the table to the terminal\'s width, even in a pipe'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -l print-empty -d 'Print the header of a table that has no rows'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -l sort-ascending -d 'Sort upwards, which is the default'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -l sort-descending -d 'Sort downwards'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from show" -s f -l format -d 'Output format [default: table]' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from show" -s o -l output -d 'The same as --format' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from show" -s c -l column -d 'Print only this column; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from show" -l max-width -d 'Wrap the table to this width' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from show" -l prefix -d 'Put this before each shell variable\'s name' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from show" -l variable -d 'Print only this shell variable; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from show" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from show" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from show" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from show" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from show" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from show" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from show" -l human-readable -d 'Show the size with a unit'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from show" -l noindent -d 'Print JSON on one line'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from show" -l fit-width -d 'Wrap the table to the terminal\'s width, even in a pipe'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from show" -l print-empty -d 'Print the header of a table that has no rows'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from show" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from show" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -l file -d 'The file to upload [default: stdin, unless it is a terminal]' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -l size -d 'The length of the data, if it comes through a pipe' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -l id -d 'The UUID to give it' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -l disk-format -d 'The format of the disk; `create` detects it by default' -r -f -a "ami\t''
ari\t''
aki\t''
vhd\t''
vhdx\t''
vmdk\t''
raw\t''
qcow2\t''
vdi\t''
iso\t''
ploop\t''"
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -l container-format -d 'What the disk is wrapped in; `create` assumes bare' -r -f -a "ami\t''
ari\t''
aki\t''
bare\t''
ovf\t''
ova\t''
docker\t''
compressed\t''"
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -l min-disk -d 'The disk that booting needs' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -l min-ram -d 'The memory that booting needs' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -l property -d 'Set a property; can be repeated' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -l tag -d 'Add a tag; can be repeated' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -l project -d 'The image\'s project, by name or ID' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -l project-domain -d 'That project\'s domain, by name or ID' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -l store -d 'The store to put it in; with --import it can be repeated' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -s f -l format -d 'Output format [default: table]' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -s o -l output -d 'The same as --format' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -s c -l column -d 'Print only this column; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -l max-width -d 'Wrap the table to this width' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -l prefix -d 'Put this before each shell variable\'s name' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -l variable -d 'Print only this shell variable; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -l progress -d 'Report progress even when stderr is not a terminal'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -l protected -d 'Refuse deletion'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -l unprotected -d 'Allow deletion'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -l public -d 'Visibility public: listed for every project'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -l private -d 'Visibility private: for its owner alone'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -l community -d 'Visibility community: usable by every project, listed for its owner'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -l shared -d 'Visibility shared: for its owner and its members'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -l import -d 'Stage and import the data instead of uploading it'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -l wait -d 'Follow the import until it ends, and fail if it does'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -l replace -d 'Take the place of your image of this name, which is kept, renamed and hidden'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -l noindent -d 'Print JSON on one line'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -l fit-width -d 'Wrap the table to the terminal\'s width, even in a pipe'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -l print-empty -d 'Print the header of a table that has no rows'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from create" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from save" -l file -d 'Where to save it [default: stdout]' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from save" -l store-preference -d 'Read from this store if it has the image; can be repeated' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from save" -l chunk-size -d 'Accepted for scripts written for the openstack client; it has no effect' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from save" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from save" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from save" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from save" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from save" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from save" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from save" -l progress -d 'Report progress even when stderr is not a terminal'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from save" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from save" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from save" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from delete" -l store -d 'Delete only the copy in this store' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from delete" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from delete" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from delete" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from delete" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from delete" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from delete" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from delete" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from delete" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from delete" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from set" -l name -d 'A new name' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from set" -l disk-format -d 'The format of the disk; `create` detects it by default' -r -f -a "ami\t''
ari\t''
aki\t''
vhd\t''
vhdx\t''
vmdk\t''
raw\t''
qcow2\t''
vdi\t''
iso\t''
ploop\t''"
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from set" -l container-format -d 'What the disk is wrapped in; `create` assumes bare' -r -f -a "ami\t''
ari\t''
aki\t''
bare\t''
ovf\t''
ova\t''
docker\t''
compressed\t''"
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from set" -l min-disk -d 'The disk that booting needs' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from set" -l min-ram -d 'The memory that booting needs' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from set" -l property -d 'Set a property; can be repeated' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from set" -l tag -d 'Add a tag; can be repeated' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from set" -l project -d 'The image\'s project, by name or ID' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from set" -l project-domain -d 'That project\'s domain, by name or ID' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from set" -l architecture -d 'Set the property architecture' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from set" -l instance-id -d 'Set the property instance_id' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from set" -l kernel-id -d 'Set the property kernel_id' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from set" -l ramdisk-id -d 'Set the property ramdisk_id' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from set" -l os-distro -d 'Set the property os_distro' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from set" -l os-version -d 'Set the property os_version' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from set" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from set" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from set" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from set" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from set" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from set" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from set" -l protected -d 'Refuse deletion'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from set" -l unprotected -d 'Allow deletion'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from set" -l public -d 'Visibility public: listed for every project'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from set" -l private -d 'Visibility private: for its owner alone'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from set" -l community -d 'Visibility community: usable by every project, listed for its owner'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from set" -l shared -d 'Visibility shared: for its owner and its members'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from set" -l deactivate -d 'Let only admins download it'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from set" -l activate -d 'Undo --deactivate'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from set" -l hidden -d 'Leave it out of lists'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from set" -l unhidden -d 'Undo --hidden'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from set" -l accept -d 'Accept it for your project, or for --project'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from set" -l reject -d 'Reject it for your project, or for --project'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from set" -l pending -d 'Take back --accept or --reject'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from set" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from set" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from set" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from unset" -l tag -d 'A tag to remove; can be repeated' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from unset" -l property -d 'A property to remove; can be repeated' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from unset" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from unset" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from unset" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from unset" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from unset" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from unset" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from unset" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from unset" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from unset" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from inspect" -s f -l format -d 'Output format [default: table]' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from inspect" -s o -l output -d 'The same as --format' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from inspect" -s c -l column -d 'Print only this column; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from inspect" -l max-width -d 'Wrap the table to this width' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from inspect" -l prefix -d 'Put this before each shell variable\'s name' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from inspect" -l variable -d 'Print only this shell variable; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from inspect" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from inspect" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from inspect" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from inspect" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from inspect" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from inspect" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from inspect" -l noindent -d 'Print JSON on one line'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from inspect" -l fit-width -d 'Wrap the table to the terminal\'s width, even in a pipe'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from inspect" -l print-empty -d 'Print the header of a table that has no rows'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from inspect" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from inspect" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from inspect" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from stage" -l file -d 'The file to upload [default: stdin, unless it is a terminal]' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from stage" -l size -d 'The length of the data, if it comes through a pipe' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from stage" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from stage" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from stage" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from stage" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from stage" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from stage" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from stage" -l progress -d 'Report progress even when stderr is not a terminal'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from stage" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from stage" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from stage" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from import" -l method -d 'Where the data comes from' -r -f -a "glance-direct\t''
web-download\t''
glance-download\t''
copy-image\t''"
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from import" -l uri -d 'The URL, for web-download' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from import" -l remote-image -d 'The other image\'s ID, for glance-download' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from import" -l remote-region -d 'The other Glance\'s region, for glance-download' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from import" -l remote-service-interface -d 'The other Glance\'s interface, for glance-download' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from import" -l store -d 'The stores to fill; can be repeated' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from import" -s f -l format -d 'Output format [default: table]' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from import" -s o -l output -d 'The same as --format' -r -f -a "table\t''
json\t''
yaml\t''
value\t''
shell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from import" -s c -l column -d 'Print only this column; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from import" -l max-width -d 'Wrap the table to this width' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from import" -l prefix -d 'Put this before each shell variable\'s name' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from import" -l variable -d 'Print only this shell variable; repeat for more' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from import" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from import" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from import" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from import" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from import" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from import" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from import" -l all-stores -d 'Fill every store that can be written'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from import" -l allow-failure -d 'Keep the stores that succeed if others fail, which is the default'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from import" -l disallow-failure -d 'Undo the import if any store fails'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from import" -l wait -d 'Follow the import store by store, and fail if any does'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from import" -l noindent -d 'Print JSON on one line'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from import" -l fit-width -d 'Wrap the table to the terminal\'s width, even in a pipe'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from import" -l print-empty -d 'Print the header of a table that has no rows'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from import" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from import" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from import" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from import" -a "info" -d 'Show the import methods that the cloud offers'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from add" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from add" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from add" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from add" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from add" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from add" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from add" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from add" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from add" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from add" -f -a "project" -d 'Offer a shared image to a project, which can then accept it with `image set --accept`'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from remove" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from remove" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from remove" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from remove" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from remove" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from remove" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from remove" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from remove" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from remove" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from remove" -f -a "project" -d 'Take a shared image away from a project'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from member" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from member" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from member" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from member" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from member" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from member" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from member" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from member" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from member" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from member" -f -a "list" -d 'List the projects that an image is offered to'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from member" -f -a "get" -d 'Show one project\'s membership of an image'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from stores" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from stores" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from stores" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from stores" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from stores" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from stores" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from stores" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from stores" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from stores" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from stores" -f -a "list" -d 'List the stores'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from task" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from task" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from task" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from task" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from task" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from task" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from task" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from task" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from task" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from task" -f -a "list" -d 'List tasks'
complete -c cairn -n "__fish_cairn_using_subcommand image; and __fish_seen_subcommand_from task" -f -a "show" -d 'Show a task'
complete -c cairn -n "__fish_cairn_using_subcommand whoami" -s o -l output -d 'Output format' -r -f -a "table\t''
json\t''
yaml\t''"
complete -c cairn -n "__fish_cairn_using_subcommand whoami" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand whoami" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand whoami" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand whoami" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand whoami" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand whoami" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand whoami" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand whoami" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand whoami" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cairn -n "__fish_cairn_using_subcommand context; and not __fish_seen_subcommand_from list show use set delete kubeconfig" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand context; and not __fish_seen_subcommand_from list show use set delete kubeconfig" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand context; and not __fish_seen_subcommand_from list show use set delete kubeconfig" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand context; and not __fish_seen_subcommand_from list show use set delete kubeconfig" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand context; and not __fish_seen_subcommand_from list show use set delete kubeconfig" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand context; and not __fish_seen_subcommand_from list show use set delete kubeconfig" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand context; and not __fish_seen_subcommand_from list show use set delete kubeconfig" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand context; and not __fish_seen_subcommand_from list show use set delete kubeconfig" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand context; and not __fish_seen_subcommand_from list show use set delete kubeconfig" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cairn -n "__fish_cairn_using_subcommand context; and not __fish_seen_subcommand_from list show use set delete kubeconfig" -f -a "list" -d 'List the contexts; a star marks those that the cloud and the cluster in effect come from'
complete -c cairn -n "__fish_cairn_using_subcommand context; and not __fish_seen_subcommand_from list show use set delete kubeconfig" -f -a "show" -d 'Show a context, or the cloud and cluster in effect and what chose each; contacts no server'
complete -c cairn -n "__fish_cairn_using_subcommand context; and not __fish_seen_subcommand_from list show use set delete kubeconfig" -f -a "use" -d 'Make a context the current one, for cairn only: no kubeconfig or clouds.yaml is changed'
complete -c cairn -n "__fish_cairn_using_subcommand context; and not __fish_seen_subcommand_from list show use set delete kubeconfig" -f -a "set" -d 'Pair the cloud of --os-cloud with the cluster of --kube-context, or change a pair'
complete -c cairn -n "__fish_cairn_using_subcommand context; and not __fish_seen_subcommand_from list show use set delete kubeconfig" -f -a "delete" -d 'Delete a pair that `context set` made; its cloud and its kubeconfig context stay'
complete -c cairn -n "__fish_cairn_using_subcommand context; and not __fish_seen_subcommand_from list show use set delete kubeconfig" -f -a "kubeconfig" -d 'Print a kubeconfig with which kubectl gets the context\'s Keystone token from cairn'
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from list" -s o -l output -d 'Output format' -r -f -a "table\t''
json\t''
yaml\t''"
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from list" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from list" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from list" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from list" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from list" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from list" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from list" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from list" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from show" -s o -l output -d 'Output format' -r -f -a "table\t''
json\t''
yaml\t''"
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from show" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from show" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from show" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from show" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from show" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from show" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from show" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from show" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from use" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from use" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from use" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from use" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from use" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from use" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from use" -l unset -d 'Go back to what kubectl and openstack would target'
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from use" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from use" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from use" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from set" -l kube-context -d 'A context of the kubeconfig, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from set" -l keystone-auth -d 'Send the cluster the cloud\'s Keystone token instead of the kubeconfig\'s credentials' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from set" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from set" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from set" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from set" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from set" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from set" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from set" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from set" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from set" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from delete" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from delete" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from delete" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from delete" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from delete" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from delete" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from delete" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from delete" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from delete" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from kubeconfig" -s o -l output -d 'Output format' -r -f -a "yaml\t''
json\t''"
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from kubeconfig" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from kubeconfig" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from kubeconfig" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from kubeconfig" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from kubeconfig" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from kubeconfig" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from kubeconfig" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from kubeconfig" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand context; and __fish_seen_subcommand_from kubeconfig" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cairn -n "__fish_cairn_using_subcommand local; and not __fish_seen_subcommand_from up down status env logs clock keys serve" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and not __fish_seen_subcommand_from up down status env logs clock keys serve" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and not __fish_seen_subcommand_from up down status env logs clock keys serve" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand local; and not __fish_seen_subcommand_from up down status env logs clock keys serve" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and not __fish_seen_subcommand_from up down status env logs clock keys serve" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand local; and not __fish_seen_subcommand_from up down status env logs clock keys serve" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and not __fish_seen_subcommand_from up down status env logs clock keys serve" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand local; and not __fish_seen_subcommand_from up down status env logs clock keys serve" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand local; and not __fish_seen_subcommand_from up down status env logs clock keys serve" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand local; and not __fish_seen_subcommand_from up down status env logs clock keys serve" -f -a "up" -d 'Start the plane in the background, and return when it serves'
complete -c cairn -n "__fish_cairn_using_subcommand local; and not __fish_seen_subcommand_from up down status env logs clock keys serve" -f -a "down" -d 'Stop the plane; its state stays unless it is ephemeral'
complete -c cairn -n "__fish_cairn_using_subcommand local; and not __fish_seen_subcommand_from up down status env logs clock keys serve" -f -a "status" -d 'Show where the plane serves and keeps its files; exit 1 if it is not running'
complete -c cairn -n "__fish_cairn_using_subcommand local; and not __fish_seen_subcommand_from up down status env logs clock keys serve" -f -a "env" -d 'Print the variables that point kubectl, helm and openstack at the plane'
complete -c cairn -n "__fish_cairn_using_subcommand local; and not __fish_seen_subcommand_from up down status env logs clock keys serve" -f -a "logs" -d 'Print the log of the plane that `local up` started last'
complete -c cairn -n "__fish_cairn_using_subcommand local; and not __fish_seen_subcommand_from up down status env logs clock keys serve" -f -a "clock" -d 'Show or move the plane\'s time'
complete -c cairn -n "__fish_cairn_using_subcommand local; and not __fish_seen_subcommand_from up down status env logs clock keys serve" -f -a "keys" -d 'List or rotate the Fernet keys that seal the plane\'s tokens'
complete -c cairn -n "__fish_cairn_using_subcommand local; and not __fish_seen_subcommand_from up down status env logs clock keys serve" -f -a "serve" -d 'Run the plane in the foreground until Ctrl-C, with its log on stderr'
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from up" -l config -d 'A YAML file that declares more image stores: file, s3 or http' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from up" -l import-convert -d 'Convert imports to this disk format with qemu-img' -r -f -a "raw\t''
qcow2\t''
vmdk\t''
vhd\t''
vhdx\t''
vdi\t''"
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from up" -l import-inject -d 'Set a property on what anyone but an admin imports; can be repeated' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from up" -l import-allow-host -d 'Let images be fetched from this host even if its address is not public; can be repeated' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from up" -l import-decompressed-cap -d 'The most that an import may unpack to [default: 64GiB]' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from up" -l image-size-cap -d 'The largest image [default: 1TiB]' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from up" -l image-virtual-size-cap -d 'The largest disk that an image may describe [default: 4TiB]' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from up" -l image-project-cap -d 'The most that one project\'s images may add up to [default: 4TiB]' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from up" -l image-cache-size -d 'The size of the image cache; 0 turns it off [default: 10GiB]' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from up" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from up" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from up" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from up" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from up" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from up" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from up" -l ephemeral -d 'Start empty and keep nothing; the kept state is left as it is'
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from up" -l import-decompress -d 'Unpack imports that are gzip, zip, xz or zstd'
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from up" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from up" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from up" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from down" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from down" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from down" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from down" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from down" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from down" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from down" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from down" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from down" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from status" -s o -l output -d 'Output format' -r -f -a "table\t''
json\t''
yaml\t''"
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from status" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from status" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from status" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from status" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from status" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from status" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from status" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from status" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from status" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from env" -l shell -d 'The shell to write for [default: the calling shell on Linux, else bash, or powershell on Windows]' -r -f -a "bash\t''
zsh\t''
fish\t''
powershell\t''"
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from env" -s o -l output -d 'Print a JSON object instead, with null for each variable to unset' -r -f -a "json\t''"
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from env" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from env" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from env" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from env" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from env" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from env" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from env" -l unset -d 'Unset the variables instead'
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from env" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from env" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from env" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from logs" -l tail -d 'Start with only this many of the last lines' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from logs" -s o -l output -d 'Print each line as a JSON object with time, level and message' -r -f -a "json\t''"
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from logs" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from logs" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from logs" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from logs" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from logs" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from logs" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from logs" -s f -l follow -d 'Keep printing until the plane stops'
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from logs" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from logs" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from logs" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from clock" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from clock" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from clock" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from clock" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from clock" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from clock" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from clock" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from clock" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from clock" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from clock" -f -a "show" -d 'Show the plane\'s time and how far it is ahead'
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from clock" -f -a "advance" -d 'Move the plane\'s time forward, so that a test need not wait; it never goes back'
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from keys" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from keys" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from keys" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from keys" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from keys" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from keys" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from keys" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from keys" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from keys" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from keys" -f -a "list" -d 'List the keys by number, without their secrets'
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from keys" -f -a "rotate" -d 'Make the staged key primary and drop the oldest; a token outlives one rotation, not two'
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from serve" -l config -d 'A YAML file that declares more image stores: file, s3 or http' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from serve" -l import-convert -d 'Convert imports to this disk format with qemu-img' -r -f -a "raw\t''
qcow2\t''
vmdk\t''
vhd\t''
vhdx\t''
vdi\t''"
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from serve" -l import-inject -d 'Set a property on what anyone but an admin imports; can be repeated' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from serve" -l import-allow-host -d 'Let images be fetched from this host even if its address is not public; can be repeated' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from serve" -l import-decompressed-cap -d 'The most that an import may unpack to [default: 64GiB]' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from serve" -l image-size-cap -d 'The largest image [default: 1TiB]' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from serve" -l image-virtual-size-cap -d 'The largest disk that an image may describe [default: 4TiB]' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from serve" -l image-project-cap -d 'The most that one project\'s images may add up to [default: 4TiB]' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from serve" -l image-cache-size -d 'The size of the image cache; 0 turns it off [default: 10GiB]' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from serve" -l launched-with -d 'How `local up` passes its settings on; it expects one line that says how the start went' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from serve" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from serve" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from serve" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from serve" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from serve" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from serve" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from serve" -l ephemeral -d 'Start empty and keep nothing; the kept state is left as it is'
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from serve" -l import-decompress -d 'Unpack imports that are gzip, zip, xz or zstd'
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from serve" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from serve" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand local; and __fish_seen_subcommand_from serve" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand completion" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand completion" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand completion" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand completion" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand completion" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand completion" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand completion" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand completion" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand completion" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand man" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand man" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand man" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand man" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand man" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand man" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand man" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand man" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand man" -s h -l help -d 'Print help'
complete -c cairn -n "__fish_cairn_using_subcommand version" -s o -l output -d 'Output format' -r -f -a "table\t''
json\t''
yaml\t''"
complete -c cairn -n "__fish_cairn_using_subcommand version" -l context -d 'The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`' -r
complete -c cairn -n "__fish_cairn_using_subcommand version" -l os-cloud -d 'The cloud to use, from clouds.yaml' -r
complete -c cairn -n "__fish_cairn_using_subcommand version" -l kubeconfig -d 'The kubeconfig file to use' -r -F
complete -c cairn -n "__fish_cairn_using_subcommand version" -s n -l namespace -d 'The Kubernetes namespace' -r
complete -c cairn -n "__fish_cairn_using_subcommand version" -l insecure-skip-tls-verify -d 'Do not verify the cluster\'s certificate' -r -f -a "true\t''
false\t''"
complete -c cairn -n "__fish_cairn_using_subcommand version" -l request-timeout -d 'How long a server may stay silent; 0 waits for ever [default: 30s]' -r
complete -c cairn -n "__fish_cairn_using_subcommand version" -l insecure -d 'Do not verify the cloud\'s certificates'
complete -c cairn -n "__fish_cairn_using_subcommand version" -l debug -d 'Show each request on stderr, without headers or bodies'
complete -c cairn -n "__fish_cairn_using_subcommand version" -s h -l help -d 'Print help'
