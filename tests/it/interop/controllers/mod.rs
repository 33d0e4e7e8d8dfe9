//! The plane's controllers, beside the real ones and under the stock clients.

mod clients;
mod comparison;
