@tool
extends Node
## The half of a PardnerParty that runs the server and keeps its time.

const Launch := preload("launch.gd")
const Link := preload("link.gd")
const Parting := preload("parting.gd")
const _GOODBYE_MS := 250.0
## For starting, saving and loading.
const _SLOWEST_SECONDS := 60.0
const _MOST_RESTARTS_A_MINUTE := 3
const _MOST_TICKS_OWED := 3.0

## The server has read the tree, and ticks begin. It comes again after a restart.
signal started
## The server could not start, or keeps ending; the [param reason] is empty after [method stop].
## Jobs are cancelled, and the game goes on. [method start] tries again.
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
## A server that leaves a tick unanswered for this long is started again, as is one that dies.
@export var patience_seconds := 5.0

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
var _is_traced := true
var _waiting_since := 0
var _restarts := []


class Awaited:
	signal answered(reply: Dictionary)

	var is_tick: bool


func _init() -> void:
	process_physics_priority = 100


func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		return
	match what:
		NOTIFICATION_READY:
			_is_up.call_deferred()
		NOTIFICATION_ENTER_TREE:
			# It comes even in a pause, so that a pause menu can save.
			get_tree().physics_frame.connect(_keep_watch)
		NOTIFICATION_EXIT_TREE:
			get_tree().physics_frame.disconnect(_keep_watch)
		NOTIFICATION_PREDELETE:
			stop()


func _physics_process(delta: float) -> void:
	if not is_running:
		return
	_owed = minf(_owed + delta, maxf(delta, _tick_seconds * _MOST_TICKS_OWED))
	while is_running and _awaited.is_empty() and _owed > _tick_seconds * 0.999:
		_owed -= _tick_seconds
		_send(_tick())
		_take_replies(wait_ms)


func start() -> void:
	if _link == null and is_inside_tree():
		_has_tried = true
		_is_traced = true
		_launch(false)


## Saves the profile and finishes the trace, as freeing the party does. If that takes more than a
## quarter of a second, the game goes on meanwhile.
func stop() -> void:
	if is_running:
		var parting := Parting.new()
		if parting.begin(_link, _awaited.size(), _GOODBYE_MS):
			parting.free()
		_link = null
		_end("")
	elif _link:
		_end("")


func _launch(_is_restart: bool) -> void:
	var words := command if command else Launch.usual_command()
	var link := Link.new()
	if link.open(words + PackedStringArray(["serve"])):
		_link = link
		_send(_hello())
	else:
		_end("'%s' could not be run" % words[0])


func _hello() -> Dictionary:
	return {}


## Called when the server is ready, before anything else is sent.
func _resume() -> void:
	pass


func _tick() -> Dictionary:
	return {}


func _hear(_reply: Dictionary) -> void:
	pass


## Await its `answered`, which gives {} if the server ends first.
func _send(message: Dictionary) -> Awaited:
	if _awaited.is_empty():
		_waiting_since = Time.get_ticks_msec()
	_awaited.append(Awaited.new())
	_awaited[-1].is_tick = message.kind == "tick"
	_link.send(message)
	return _awaited[-1]


## Whether it is running, once it is no longer starting.
func _is_up() -> bool:
	if autostart and not _has_tried:
		start()
	if _link and not is_running:
		await _settled
	return is_running


func _keep_watch() -> void:
	_take_replies(0)
	var patience := patience_seconds if _awaited and _awaited[0].is_tick else _SLOWEST_SECONDS
	if _awaited and Time.get_ticks_msec() - _waiting_since > patience * 1000:
		_recover("the server has not answered for %s s" % String.num(patience))


func _take_replies(patience_ms: float) -> void:
	while _link and not _awaited.is_empty():
		var reply := _link.receive(patience_ms)
		if reply.is_empty():
			return
		_waiting_since = Time.get_ticks_msec()
		_log_problems(reply)
		if reply.kind == "died":
			_recover("the server has ended" if is_running else "the server could not be started")
		elif reply.kind == "error" and not is_running:
			_awaited.clear()
			if _is_traced and reply.errors[0].field == "trace":
				_is_traced = false
				_send(_hello())
			else:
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
	_resume()
	started.emit()
	_settled.emit()


func _recover(cause: String) -> void:
	var now := Time.get_ticks_msec()
	_restarts = _restarts.filter(func(then: int) -> bool: return now - then < 60_000)
	if not is_running or _restarts.size() == _MOST_RESTARTS_A_MINUTE:
		_end(cause)
		return
	_restarts.append(now)
	var last_words := _link.close()
	var unanswered := _part()
	_launch(true)
	for each in unanswered:
		each.answered.emit({})
	_log_problems({problems = [(cause + ", so it is being started again\n" + last_words).strip_edges()]})


func _end(reason: String) -> void:
	var last_words := _link.close() if _link else ""
	if reason:
		reason = (reason + "\n" + last_words).strip_edges()
		push_warning("Pardner: " + reason)
	for each in _part():
		each.answered.emit({})
	_settled.emit()
	stopped.emit(reason)


## Gives what will never be answered.
func _part() -> Array[Awaited]:
	var unanswered := _awaited
	_link = null
	_awaited = []
	is_running = false
	_hear({kind = "closed"})
	return unanswered


func _log_problems(reply: Dictionary) -> void:
	var texts: Array = reply.get("problems", []).duplicate()
	for error: Dictionary in reply.get("errors", []):
		texts.append(("%s: %s" % [error.field, error.message]).trim_prefix(": "))
	for text: String in texts:
		if not _logged.has(text):
			_logged[text] = true
			push_warning("Pardner: " + text)
		problem.emit(text)
