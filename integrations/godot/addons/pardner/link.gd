extends RefCounted
## The server's process. Its pipes are used only on threads, so no frame waits on them.

const _CHUNK_BYTES := 65536
const _NEWLINE := 10
const _POLL_USEC := 50
const _LAST_WORDS_KEPT := 1000

var pid := -1
var _stdio: FileAccess
var _stderr: FileAccess
var _talker := Thread.new()
var _listener := Thread.new()
var _lock := Mutex.new()
var _posted := Semaphore.new()
var _outbox: Array[Dictionary] = []
var _inbox: Array[Dictionary] = []
var _last_words := ""
var _controls := RegEx.create_from_string(r"[\x01-\x1f]|\\v")


func open(command: PackedStringArray) -> bool:
	var process := OS.execute_with_pipe(command[0], command.slice(1))
	if process.is_empty():
		return false
	pid = process.pid
	_stdio = process.stdio
	_stderr = process.stderr
	_talker.start(_talk)
	_listener.start(_listen)
	return true


## The message must not be changed afterwards.
func send(message: Dictionary) -> void:
	_lock.lock()
	_outbox.append(message)
	_lock.unlock()
	_posted.post()


## The next reply; one of kind "died" if the server has; or {} if there is none in time.
func receive(wait_ms := 0.0) -> Dictionary:
	var deadline := Time.get_ticks_usec() + wait_ms * 1000
	while true:
		_lock.lock()
		var reply: Variant = _inbox.pop_front()
		_lock.unlock()
		if reply != null:
			return reply
		if Time.get_ticks_usec() >= deadline:
			break
		OS.delay_usec(_POLL_USEC)
	return {}


## Ends the process, and gives the last that it wrote to standard error.
func close() -> String:
	if OS.is_process_running(pid):
		OS.kill(pid)
	send({})
	_talker.wait_to_finish()
	_listener.wait_to_finish()
	return _last_words.strip_edges()


func _talk() -> void:
	while true:
		_posted.wait()
		_lock.lock()
		var message: Dictionary = _outbox.pop_front()
		_lock.unlock()
		if message.is_empty():
			return
		var reply := _exchange(message)
		_lock.lock()
		_inbox.append(reply)
		_lock.unlock()
		if reply.kind == "died":
			return


func _exchange(message: Dictionary) -> Dictionary:
	var line := PackedByteArray()
	if OS.is_process_running(pid):
		_stdio.store_buffer((_as_json(message) + "\n").to_utf8_buffer())
	while line.is_empty() or line[-1] != _NEWLINE:
		var chunk := _stdio.get_buffer(_CHUNK_BYTES)
		if chunk.is_empty():
			return {kind = "died"}
		line += chunk
	var json := JSON.new()
	var is_sound := json.parse(line.get_string_from_utf8()) == OK and json.data is Dictionary
	return json.data if is_sound and json.data.has("kind") else {kind = "died"}


## Godot leaves most control characters as they are, and writes one as \v, which is not JSON.
func _as_json(message: Dictionary) -> String:
	var text := JSON.stringify(message, "", false, true)
	if _controls.search(text):
		text = text.replace("\\\\", "\\u005c").replace("\\v", "\\u000b")
		for code in range(1, 32):
			text = text.replace(char(code), "\\u%04x" % code)
	return text


func _listen() -> void:
	var chunk := _stderr.get_buffer(_CHUNK_BYTES)
	while not chunk.is_empty():
		_last_words = (_last_words + chunk.get_string_from_utf8()).right(_LAST_WORDS_KEPT)
		chunk = _stderr.get_buffer(_CHUNK_BYTES)
