terraform {
  required_providers {
    # The address under which conda-forge's package files the provider.
    openstack = { source = "registry.terraform.io/hashicorp/openstack" }
  }
}

# It reads the OS_* variables that `cairn local run` sets.
provider "openstack" {}

resource "openstack_identity_project_v3" "shop" {
  name        = "shop"
  description = var.description
  tags        = ["retail"]
}

resource "openstack_identity_user_v3" "alice" {
  name               = "alice"
  default_project_id = openstack_identity_project_v3.shop.id
  password           = "only-for-this-test"
  extra              = { email = "alice@example.org" }
}

resource "openstack_identity_group_v3" "auditors" {
  name = "auditors"
}

data "openstack_identity_role_v3" "member" {
  name = "member"
}

resource "openstack_identity_role_v3" "auditor" {
  name = "auditor"
}

resource "openstack_identity_role_assignment_v3" "alice" {
  user_id    = openstack_identity_user_v3.alice.id
  project_id = openstack_identity_project_v3.shop.id
  role_id    = data.openstack_identity_role_v3.member.id
}

resource "openstack_identity_role_assignment_v3" "auditors" {
  group_id   = openstack_identity_group_v3.auditors.id
  project_id = openstack_identity_project_v3.shop.id
  role_id    = openstack_identity_role_v3.auditor.id
}

resource "openstack_identity_application_credential_v3" "pipeline" {
  name  = "pipeline"
  roles = ["reader"]
}

resource "openstack_images_image_v2" "base" {
  name             = "base"
  local_file_path  = "disk.raw"
  disk_format      = "raw"
  container_format = "bare"
  visibility       = "shared"
  tags             = ["golden"]
  properties       = { os_distro = "debian", description = var.description }

  # Glance adds this property wherever it has several stores, and this old provider would plan to remove it.
  lifecycle {
    ignore_changes = [properties["stores"]]
  }
}

resource "openstack_images_image_access_v2" "shop" {
  image_id  = openstack_images_image_v2.base.id
  member_id = openstack_identity_project_v3.shop.id
  status    = "accepted"
}

variable "description" {
  default = "The web shop"
}
