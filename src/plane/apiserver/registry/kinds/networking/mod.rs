mod ingress;
mod ingress_class;
mod ip_address;
mod network_policy;
mod service_cidr;

use super::Kind;

pub(super) fn kinds() -> Vec<Kind> {
    vec![ingress::kind(), ingress_class::kind(), ip_address::kind(), network_policy::kind(), service_cidr::kind()]
}
