package mcpserver

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const mostBytesInLine = 4 << 20

// Serve runs a server on two streams, until the input has ended and every call in it has its answer.
//
// The SDK alone ends at the first malformed line, drops the open calls at the end of input, and reads any number of
// calls ahead. So a relay stands between it and the streams.
func Serve(ctx context.Context, server *mcp.Server, in io.Reader, out io.Writer) error {
	fromRelay, toServer := io.Pipe()
	r := &relay{out: out, server: toServer, open: newOpenCalls()}
	go func() {
		err := r.passLines(bufio.NewReaderSize(in, mostBytesInLine))
		r.open.waitForAll()
		toServer.CloseWithError(err)
	}()
	return server.Run(ctx, &mcp.IOTransport{Reader: fromRelay, Writer: r})
}

type relay struct {
	server io.Writer
	open   *openCalls
	// takesBatches is true when the client speaks a version of the protocol that has them.
	takesBatches bool

	writing sync.Mutex
	out     io.Writer
}

// passLines returns io.EOF at the end of the input.
func (r *relay) passLines(in *bufio.Reader) error {
	for {
		line, err := in.ReadSlice('\n')
		if errors.Is(err, bufio.ErrBufferFull) {
			r.refuse(nil, jsonrpc.CodeInvalidRequest, fmt.Errorf("the line is longer than %d bytes", mostBytesInLine))
			line, err = nil, skipLine(in)
		}
		r.pass(bytes.TrimSpace(line))
		if err != nil {
			return err
		}
	}
}

func skipLine(in *bufio.Reader) error {
	for {
		_, err := in.ReadSlice('\n')
		if !errors.Is(err, bufio.ErrBufferFull) {
			return err
		}
	}
}

func (r *relay) pass(line []byte) {
	if len(line) == 0 {
		return
	}
	if !json.Valid(line) {
		r.refuse(nil, jsonrpc.CodeParseError, errors.New("the line is no JSON"))
		return
	}
	requests, err := requestsIn(line)
	if line[0] == '[' && !r.takesBatches {
		err = errors.New("this version of the protocol has no batches; send one message on each line")
	}
	if err != nil {
		r.refuse(line, jsonrpc.CodeInvalidRequest, err)
		return
	}
	r.open.waitForRoom()
	for _, request := range requests {
		r.note(request)
	}
	fmt.Fprintf(r.server, "%s\n", line) // This fails only when the server has ended, which Serve reports.
}

// messagesIn splits a batch. Any other line is one message.
func messagesIn(line []byte) []json.RawMessage {
	var batch []json.RawMessage
	if bytes.HasPrefix(line, []byte("[")) && json.Unmarshal(line, &batch) == nil && len(batch) > 0 {
		return batch
	}
	return []json.RawMessage{line}
}

func requestsIn(line []byte) (requests []*jsonrpc.Request, err error) {
	ids := map[jsonrpc.ID]bool{}
	for _, text := range messagesIn(line) {
		message, err := jsonrpc.DecodeMessage(text)
		if err != nil {
			return nil, err
		}
		request, isRequest := message.(*jsonrpc.Request)
		if !isRequest {
			continue
		}
		if request.IsCall() && ids[request.ID] {
			return nil, errors.New("two calls of the batch have one ID")
		}
		ids[request.ID], requests = true, append(requests, request)
	}
	return requests, nil
}

// note keeps count of the calls that will get an answer.
func (r *relay) note(request *jsonrpc.Request) {
	var params struct {
		ProtocolVersion string
		RequestID       json.RawMessage
	}
	_ = json.Unmarshal(request.Params, &params) // The server answers wrong parameters.
	switch request.Method {
	case "initialize":
		r.takesBatches = slices.Contains([]string{"2024-11-05", "2025-03-26"}, params.ProtocolVersion)
	case "notifications/cancelled": //nolint:misspell // The protocol spells it so.
		r.open.remove(idOf(params.RequestID))
	case "subscriptions/listen":
		return // It stays open for the whole session.
	}
	if request.IsCall() {
		r.open.add(request.ID)
	}
}

// idOf gives the zero ID for what is none.
func idOf(text json.RawMessage) jsonrpc.ID {
	var value any
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	_ = decoder.Decode(&value)
	id, _ := jsonrpc.MakeID(value)
	return id
}

// envelope is the part of a message that the relay reads and writes.
type envelope struct {
	Version string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id"`
	Method  string          `json:"method,omitempty"`
	Error   *jsonrpc.Error  `json:"error,omitempty"`
}

func (r *relay) refuse(line []byte, code int64, why error) {
	var refused envelope
	_ = json.Unmarshal(line, &refused) // With no ID to be found, the answer has null.
	refusal := envelope{Version: "2.0", Error: &jsonrpc.Error{Code: code, Message: why.Error()}}
	if idOf(refused.ID).IsValid() {
		refusal.ID = refused.ID
	}
	r.writing.Lock()
	defer r.writing.Unlock()
	_ = json.NewEncoder(r.out).Encode(refusal) // The server meets a broken output at its own next answer.
}

// Write takes one whole line from the server.
func (r *relay) Write(line []byte) (int, error) {
	r.writing.Lock()
	defer r.writing.Unlock()
	written, err := r.out.Write(line)
	for _, text := range messagesIn(line) {
		var sent envelope
		if json.Unmarshal(text, &sent) == nil && sent.Method == "" {
			r.open.remove(idOf(sent.ID))
		}
	}
	return written, err
}

// Close leaves the output open, since it is the caller's.
func (*relay) Close() error { return nil }
