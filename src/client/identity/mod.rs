//! The client of Keystone: logging in, keeping the token, and sending requests with it to any service.

mod auth;
mod cache;
mod call;
mod cloud;
mod connection;
mod failure;
mod keyring;
mod lookup;
mod scope;
mod send;
mod token;

pub(crate) use auth::Given;
pub(crate) use call::{Call, Service};
pub(crate) use cloud::{Cloud, Logout};
pub(crate) use lookup::{Kind, id_of};
pub(crate) use scope::Scope;
pub(crate) use token::{CatalogEntry, Named, Token};
