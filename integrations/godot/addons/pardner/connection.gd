extends Node
## The half of a PardnerParty that runs the server and keeps its time.

const Launch := preload("launch.gd")
const Link := preload("link.gd")
const _GOODBYE_MS := 5000.0
const _MOST_TICKS_OWED := 3.0

## The server has read the tree, and ticks begin.
signal started
## The server has ended, or could not start; the [param reason] is empty after [method stop]. Jobs
## are cancelled, and the game goes on. [method start] tries again.
signal stopped(reason: String)
## Something is wrong in a tree, or in what the game sent. Each is also logged, once.
signal problem(text: String)
signal _settled

@export_group("Server")
## The program to run, with any arguments before "serve". If empty, a bundle in the folder
## "pardner-server", or else "pardner".
@export var command := PackedStringArray()
@export var autostart := true
## The longest that a frame waits for a reply. A later one is picked up by a later frame.
@export var wait_ms := 1.0

var is_running := false
## The server's process id, or -1.
var pid: int:
	get:
		return _link.pid if _link else -1
var _link: Link
var _awaited: Array[Awaited] = []
var _tick_seconds := 0.1
var _owed := 0.0
var _logged := {}
var _has_tried := false


class Awaited:
	signal answered(reply: Dictionary)


func _ready() -> void:
	# Replies are taken even in a pause, so that a pause menu can save.
	process_mode = PROCESS_MODE_ALWAYS
	process_physics_priority = 100
	_is_up.call_deferred()


func _exit_tree() -> void:
	stop()


func _physics_process(delta: float) -> void:
	_take_replies(0)
	if not is_running or not get_parent().can_process():
		return
	_owed = minf(_owed + delta, maxf(delta, _tick_seconds * _MOST_TICKS_OWED))
	while is_running and _awaited.is_empty() and _owed > _tick_seconds * 0.999:
		_owed -= _tick_seconds
		_send(_tick())
		_take_replies(wait_ms)


func start() -> void:
	if _link or not is_inside_tree():
		return
	_has_tried = true
	var words := command if command else Launch.usual_command()
	var link := Link.new()
	if link.open(words + PackedStringArray(["serve"])):
		_link = link
		_send(_hello())
	else:
		_end("'%s' could not be run" % words[0])


## Saves the profile and finishes the trace. This alone waits for the server.
func stop() -> void:
	if _link == null:
		return
	if is_running:
		_link.send({kind = "bye"})
		for _each in _awaited.size() + 1:
			var reply := _link.receive(_GOODBYE_MS)
			_log_problems(reply)
			if reply.get("kind", "died") == "died":
				break
	_end("")


func _hello() -> Dictionary:
	return {}


func _tick() -> Dictionary:
	return {}


func _hear(_reply: Dictionary) -> void:
	pass


## Await its `answered`, which gives {} if the server ends first.
func _send(message: Dictionary) -> Awaited:
	_awaited.append(Awaited.new())
	_link.send(message)
	return _awaited[-1]


## Whether it is running, once it is no longer starting.
func _is_up() -> bool:
	if autostart and not _has_tried:
		start()
	if _link and not is_running:
		await _settled
	return is_running


func _take_replies(patience_ms: float) -> void:
	while _link and not _awaited.is_empty():
		var reply := _link.receive(patience_ms)
		if reply.is_empty():
			return
		_log_problems(reply)
		if reply.kind == "died":
			_end("the server has ended" if is_running else "the server could not be started")
		elif reply.kind == "error" and not is_running:
			_end(reply.errors[0].message)
		else:
			var awaited: Awaited = _awaited.pop_front()
			_hear(reply)
			if reply.kind == "ready":
				_begin(reply)
			awaited.answered.emit(reply)


func _begin(ready_reply: Dictionary) -> void:
	_tick_seconds = 1.0 / ready_reply.ticks_per_second
	is_running = true
	started.emit()
	_settled.emit()


func _end(reason: String) -> void:
	var last_words := _link.close() if _link else ""
	var unanswered := _awaited
	_link = null
	_awaited = []
	is_running = false
	if reason:
		reason = (reason + "\n" + last_words).strip_edges()
		push_warning("Pardner: " + reason)
	_hear({kind = "closed"})
	for each in unanswered:
		each.answered.emit({})
	_settled.emit()
	stopped.emit(reason)


func _log_problems(reply: Dictionary) -> void:
	var texts: Array = reply.get("problems", []).duplicate()
	for error: Dictionary in reply.get("errors", []):
		texts.append(("%s: %s" % [error.field, error.message]).trim_prefix(": "))
	for text: String in texts:
		if not _logged.has(text):
			_logged[text] = true
			push_warning("Pardner: " + text)
		problem.emit(text)
