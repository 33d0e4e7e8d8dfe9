//! Unary gRPC on a Unix socket, as CRI and CSI use it.

mod client;
mod server;
mod socket;

use bytes::{Buf, BufMut, Bytes};
use prost::Message;
use tonic::Status;
use tonic::codec::{Codec, DecodeBuf, Decoder, EncodeBuf, Encoder};

pub(super) use client::Channel;
pub(super) use server::{Handler, Server, answer};
pub(super) use socket::Endpoint;

/// A request, which knows its method and what answers it.
pub(super) trait Rpc: Message + Default {
    const PATH: &'static str;
    type Reply: Message + Default;
}

/// Declares messages, a field as `TAG name: Type [prost's encoding]`. A request is followed by its path and reply.
macro_rules! messages {
    ($($(#[$note:meta])* $name:ident $(($path:literal) -> $reply:ty)? {
        $($tag:tt $field:ident: $type:ty [$($encoding:tt)*]),* $(,)?
    })*) => {$(
        $(#[$note])*
        #[derive(Clone, prost::Message)]
        #[prost(skip_debug)]
        pub(in crate::plane::node) struct $name {
            $(#[prost($($encoding)*, tag = $tag)] pub(in crate::plane::node) $field: $type,)*
        }
        $(impl crate::plane::node::grpc::Rpc for $name {
            const PATH: &'static str = $path;
            type Reply = $reply;
        })?
    )*};
}
pub(super) use messages;

/// Passes messages on encoded, so that the program holds tonic's code once and not once a method.
struct Encoded;

impl Codec for Encoded {
    type Encode = Bytes;
    type Decode = Bytes;
    type Encoder = Self;
    type Decoder = Self;

    fn encoder(&mut self) -> Self {
        Self
    }

    fn decoder(&mut self) -> Self {
        Self
    }
}

impl Encoder for Encoded {
    type Item = Bytes;
    type Error = Status;

    fn encode(&mut self, message: Bytes, buffer: &mut EncodeBuf<'_>) -> Result<(), Status> {
        buffer.put(message);
        Ok(())
    }
}

impl Decoder for Encoded {
    type Item = Bytes;
    type Error = Status;

    fn decode(&mut self, buffer: &mut DecodeBuf<'_>) -> Result<Option<Bytes>, Status> {
        Ok(Some(buffer.copy_to_bytes(buffer.remaining())))
    }
}

fn decode<M: Message + Default>(message: Bytes) -> Result<M, Status> {
    M::decode(message).map_err(|cause| Status::internal(cause.to_string()))
}

/// In the words of Go's gRPC, which people search a cluster's events for.
pub(super) fn describe(status: &Status) -> String {
    format!("rpc error: code = {:?} desc = {}", status.code(), status.message())
}
