//! The frames of a link, as each protocol writes them.

use std::collections::BTreeMap;
use std::future::ready;
use std::io;

use bytes::Bytes;
use futures_util::stream::{BoxStream, SplitSink};
use futures_util::{SinkExt, StreamExt, TryStreamExt};
use tokio::io::{AsyncRead, AsyncWriteExt, BufReader, WriteHalf};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role};
use tokio_util::io::StreamReader;

use super::{Connection, Protocol, spdy};

/// In version 5, a message on this channel names another that has ended.
const CLOSING_CHANNEL: u8 = 255;

pub(super) type Headers = BTreeMap<String, String>;

/// Most begin with their lane's number.
pub(super) enum Frame {
    Open(u32, Headers),
    Accept(u32),
    Data(u32, Bytes),
    /// The sender has no more to say in this lane.
    End(u32),
    /// Nor will it listen.
    Reset(u32),
    Ping(u32),
    Close,
}

pub(super) enum Reader {
    Channels(BoxStream<'static, io::Result<Bytes>>),
    Spdy(Box<dyn AsyncRead + Send + Unpin>, Box<spdy::Decoder>),
}

pub(super) struct Writer {
    sink: Sink,
    spdy: Option<spdy::Encoder>,
    protocol: Protocol,
    role: Role,
}

enum Sink {
    Plain(WriteHalf<Connection>),
    WebSocket(SplitSink<WebSocketStream<Connection>, Message>),
}

pub(super) async fn split(connection: Connection, protocol: Protocol, role: Role) -> (Reader, Writer) {
    let decoder = || Box::new(spdy::Decoder::new());
    let (reader, sink) = if protocol == Protocol::Spdy {
        let (read, write) = tokio::io::split(connection);
        (Reader::Spdy(Box::new(BufReader::new(read)), decoder()), Sink::Plain(write))
    } else {
        let (sink, messages) = WebSocketStream::from_raw_socket(connection, role, None).await.split();
        // A server reads on, which sends its answer to the client's goodbye.
        let messages = messages.try_take_while(move |message| ready(Ok(role == Role::Server || !message.is_close())));
        let payloads = messages.try_filter(|message| ready(message.is_binary() || message.is_text()));
        let payloads = payloads.map_ok(Message::into_data).map_err(io::Error::other).boxed();
        let reader = match protocol {
            Protocol::Tunnel => Reader::Spdy(Box::new(StreamReader::new(payloads)), decoder()),
            _ => Reader::Channels(payloads),
        };
        (reader, Sink::WebSocket(sink))
    };
    (reader, Writer { sink, spdy: (!protocol.has_channels()).then(spdy::Encoder::new), protocol, role })
}

impl Reader {
    pub(super) async fn read(&mut self) -> io::Result<Frame> {
        match self {
            Self::Spdy(bytes, decoder) => decoder.read(bytes).await,
            Self::Channels(messages) => {
                while let Some(message) = messages.try_next().await? {
                    match message[..] {
                        [] => {}
                        [CLOSING_CHANNEL, channel] => return Ok(Frame::End(channel.into())),
                        [channel, ..] => return Ok(Frame::Data(channel.into(), message.slice(1..))),
                    }
                }
                Ok(Frame::Close)
            }
        }
    }
}

impl Writer {
    pub(super) async fn write(&mut self, frame: Frame) -> io::Result<()> {
        let is_client = self.role == Role::Client;
        match (&mut self.spdy, &frame) {
            (Some(encoder), _) => self.sink.send(encoder.encode(&frame)?).await?,
            (None, Frame::Data(lane, bytes)) => self.sink.send([&[*lane as u8], &bytes[..]].concat()).await?,
            (None, Frame::End(lane)) if is_client && self.protocol == Protocol::ChannelsV5 => {
                self.sink.send(vec![CLOSING_CHANNEL, *lane as u8]).await?;
            }
            _ => {}
        }
        let (socket, message) = match (&mut self.sink, frame) {
            (Sink::Plain(socket), Frame::Close) => return socket.shutdown().await,
            (Sink::WebSocket(socket), Frame::Close) => {
                (socket, Message::Close(Some(CloseFrame { code: CloseCode::Normal, reason: "".into() })))
            }
            (Sink::WebSocket(socket), Frame::Ping(_)) if self.spdy.is_none() => {
                // kubectl hangs up when it hears no pong, and its pings may be waiting behind unread input.
                (socket, if is_client { Message::Ping(Bytes::new()) } else { Message::Pong(Bytes::new()) })
            }
            _ => return Ok(()),
        };
        socket.send(message).await.map_err(io::Error::other)
    }
}

impl Sink {
    async fn send(&mut self, bytes: Vec<u8>) -> io::Result<()> {
        match self {
            Self::Plain(socket) => {
                socket.write_all(&bytes).await?;
                socket.flush().await
            }
            Self::WebSocket(socket) => socket.send(Message::binary(bytes)).await.map_err(io::Error::other),
        }
    }
}
