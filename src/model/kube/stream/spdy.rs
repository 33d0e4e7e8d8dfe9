//! SPDY/3.1 frames as Kubernetes uses them: with no flow control, priorities or settings.

use std::io;

use bytes::{Buf, BufMut, Bytes};
use flate2::{Compress, Compression, Decompress, FlushCompress, FlushDecompress};
use tokio::io::{AsyncRead, AsyncReadExt};

use super::wire::{Frame, Headers};

const CONTROL: u32 = 1 << 31;
const VERSION: u32 = 3;
const SYN_STREAM: u16 = 1;
const SYN_REPLY: u16 = 2;
const RST_STREAM: u16 = 3;
const PING: u16 = 6;
const GOAWAY: u16 = 7;
const HEADERS: u16 = 8;
const FIN: u8 = 1;
const CANCEL: u32 = 5;
/// Kubernetes sends three short headers at most.
const LARGEST_HEADERS: usize = 16 << 10;

/// The zlib dictionary that the protocol fixes: these words, each after its length, and then the tail.
const DICTIONARY_WORDS: &str = "options,head,post,put,delete,trace,accept,accept-charset,accept-encoding,\
    accept-language,accept-ranges,age,allow,authorization,cache-control,connection,content-base,content-encoding,\
    content-language,content-length,content-location,content-md5,content-range,content-type,date,etag,expect,expires,\
    from,host,if-match,if-modified-since,if-none-match,if-range,if-unmodified-since,last-modified,location,\
    max-forwards,pragma,proxy-authenticate,proxy-authorization,range,referer,retry-after,server,te,trailer,\
    transfer-encoding,upgrade,user-agent,vary,via,warning,www-authenticate,method,get,status,200 OK,version,HTTP/1.1,\
    url,public,set-cookie,keep-alive,origin";
const DICTIONARY_TAIL: &str = "100101201202205206300302303304305306307402405406407408409410411412413414415416417\
    502504505203 Non-Authoritative Information204 No Content301 Moved Permanently400 Bad Request401 Unauthorized\
    403 Forbidden404 Not Found500 Internal Server Error501 Not Implemented503 Service UnavailableJan Feb Mar Apr May \
    Jun Jul Aug Sept Oct Nov Dec 00:00:00 Mon, Tue, Wed, Thu, Fri, Sat, Sun, GMTchunked,text/html,image/png,\
    image/jpg,image/gif,application/xml,application/xhtml+xml,text/plain,text/javascript,publicprivatemax-age=gzip,\
    deflate,sdchcharset=utf-8charset=iso-8859-1,utf-,*,enq=0.";

fn dictionary() -> Vec<u8> {
    let mut bytes = Vec::new();
    DICTIONARY_WORDS.split(',').for_each(|word| put_text(&mut bytes, word));
    bytes.extend(DICTIONARY_TAIL.bytes());
    bytes
}

fn put_text(bytes: &mut Vec<u8>, text: &str) {
    bytes.put_u32(text.len() as u32);
    bytes.extend(text.bytes());
}

fn malformed<Cause>(_: Cause) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, "malformed SPDY frame")
}

/// All header blocks in one direction are one zlib stream.
pub(super) struct Encoder(Compress);

impl Encoder {
    pub(super) fn new() -> Self {
        Self(Compress::new(Compression::default(), true))
    }

    pub(super) fn encode(&mut self, frame: &Frame) -> io::Result<Vec<u8>> {
        let framed = |first: u32, flags: u8, body: &[u8]| {
            [&first.to_be_bytes(), &(u32::from(flags) << 24 | body.len() as u32).to_be_bytes(), body].concat()
        };
        let control = |kind: u16, words: &[u32], rest: &[u8]| {
            let body: Vec<_> = words.iter().flat_map(|word| word.to_be_bytes()).chain(rest.iter().copied()).collect();
            framed(CONTROL | VERSION << 16 | u32::from(kind), 0, &body)
        };
        Ok(match frame {
            Frame::Data(lane, bytes) => framed(*lane, 0, bytes),
            Frame::End(lane) => framed(*lane, FIN, &[]),
            Frame::Open(lane, headers) => {
                let priority_and_slot = [0, 0];
                control(SYN_STREAM, &[*lane, 0], &[&priority_and_slot[..], &self.pack(headers)?].concat())
            }
            Frame::Accept(lane) => control(SYN_REPLY, &[*lane], &self.pack(&Headers::new())?),
            Frame::Reset(lane) => control(RST_STREAM, &[*lane, CANCEL], &[]),
            Frame::Ping(id) => control(PING, &[*id], &[]),
            Frame::Close => control(GOAWAY, &[0, 0], &[]),
        })
    }

    fn pack(&mut self, headers: &Headers) -> io::Result<Vec<u8>> {
        let mut block = (headers.len() as u32).to_be_bytes().to_vec();
        headers.iter().flat_map(|(name, value)| [name, value]).for_each(|text| put_text(&mut block, text));
        if self.0.total_in() == 0 {
            self.0.set_dictionary(&dictionary())?;
        }
        let mut packed = Vec::with_capacity(2 * block.len() + 64);
        self.0.compress_vec(&block, &mut packed, FlushCompress::Sync)?;
        Ok(packed)
    }
}

pub(super) struct Decoder {
    headers: Decompress,
    /// The lane that the last frame also ended.
    ended: Option<u32>,
}

impl Decoder {
    pub(super) fn new() -> Self {
        Self { headers: Decompress::new(true), ended: None }
    }

    pub(super) async fn read(&mut self, from: &mut (impl AsyncRead + Unpin)) -> io::Result<Frame> {
        loop {
            if let Some(lane) = self.ended.take() {
                return Ok(Frame::End(lane));
            }
            let (first, second) = (from.read_u32().await?, from.read_u32().await?);
            let mut body = vec![0; (second & 0xff_ffff) as usize];
            from.read_exact(&mut body).await?;
            if let Some(frame) = self.decode(first, (second >> 24) as u8 & FIN != 0, body.into())? {
                return Ok(frame);
            }
        }
    }

    fn decode(&mut self, first: u32, ends: bool, mut body: Bytes) -> io::Result<Option<Frame>> {
        if first & CONTROL == 0 {
            self.ended = ends.then_some(first);
            return Ok(Some(Frame::Data(first, body)));
        }
        let (kind, word) = (first as u16, body.try_get_u32().map_err(malformed)?);
        let lane = word & !CONTROL;
        self.ended = (ends && matches!(kind, SYN_STREAM | SYN_REPLY | HEADERS)).then_some(lane);
        Ok(match kind {
            SYN_STREAM => Some(Frame::Open(lane, self.unpack(body.get(6..).ok_or_else(|| malformed(()))?)?)),
            SYN_REPLY => self.unpack(&body).map(|_| Some(Frame::Accept(lane)))?,
            HEADERS => self.unpack(&body).map(|_| None)?,
            RST_STREAM => Some(Frame::Reset(lane)),
            PING => Some(Frame::Ping(word)),
            GOAWAY => Some(Frame::Close),
            _ => None,
        })
    }

    fn unpack(&mut self, packed: &[u8]) -> io::Result<Headers> {
        let (mut block, before) = (Vec::with_capacity(LARGEST_HEADERS), self.headers.total_in());
        if let Err(cause) = self.headers.decompress_vec(packed, &mut block, FlushDecompress::Sync) {
            cause.needs_dictionary().ok_or_else(|| malformed(()))?;
            self.headers.set_dictionary(&dictionary())?;
            let rest = packed.get((self.headers.total_in() - before) as usize..).unwrap_or_default();
            self.headers.decompress_vec(rest, &mut block, FlushDecompress::Sync)?;
        }
        let mut block = &block[..];
        let count = block.try_get_u32().map_err(malformed)?;
        let mut text = || {
            let length = block.try_get_u32().map_err(malformed)? as usize;
            let text = block.split_off(..length).ok_or_else(|| malformed(()))?;
            Ok::<_, io::Error>(String::from_utf8_lossy(text).into_owned())
        };
        (0..count).map(|_| Ok((text()?, text()?))).collect()
    }
}
