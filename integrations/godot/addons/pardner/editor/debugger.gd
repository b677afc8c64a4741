@tool
extends EditorDebuggerPlugin
## Gives each running game a tab, and carries messages between the two.

const Probe := preload("../probe.gd")
const Tab := preload("tab.gd")
const Tools := preload("tools.gd")

var _tools: Tools
var _tabs := {}


func _init(tools: Tools = null) -> void:
	_tools = tools


func _setup_session(id: int) -> void:
	var tab := Tab.new(_tools)
	_tabs[id] = tab
	tab.visibility_changed.connect(_say_if_watched.bind(id))
	get_session(id).started.connect(tab.clear)
	get_session(id).add_session_tab(tab)


func _has_capture(channel: String) -> bool:
	return channel == Probe.CHANNEL


func _capture(message: String, data: Array, id: int) -> bool:
	if message.ends_with(":minds"):
		_tabs[id].hear(data[0], data[1], data[2])
	else:
		_say_if_watched(id)
	return true


func _say_if_watched(id: int) -> void:
	if get_session(id).is_active():
		get_session(id).send_message(Probe.CHANNEL + ":watched", [_tabs[id].is_visible_in_tree()])
