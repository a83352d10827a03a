-- wrk's script: a 300-byte submission a request. Its arguments, after `--`, are NAME=VALUE:
--   keys=N      repeat N fixed keys instead of making a fresh one each time
--   keyField=F  send the key in this field too, for a server that reads no header
--   method=GET  ask for a page
--   stop=N      end after N answers
--   ids=FILE    write each receipt's id there, and count the 503s
local threads, ports = {}, {}
for port in (os.getenv("PORTS") or ""):gmatch("%d+") do table.insert(ports, port) end

function setup(thread)
  table.insert(threads, thread)
  if #ports > 0 then thread.addr = wrk.lookup(wrk.host, ports[#threads])[1] end
end

function init(arguments)
  local options = {}
  for _, argument in ipairs(arguments) do
    local name, value = argument:match("(%w+)=(.*)")
    options[name] = value
  end
  local seed = io.open("/dev/urandom", "rb"):read(6)
  math.randomseed(tonumber((seed:gsub(".", function(byte) return ("%02x"):format(byte:byte()) end)), 16))

  local start = '{"name":"Test Visitor","phone":"+1 202 555 0123","email":"visitor@example.com","service":"Audit","comment":"'
  local body = start .. ("Please call me back. "):rep(20):sub(1, 298 - #start) .. '"}'
  local blank = ("K"):rep(36)
  if options.keyField then body = ('{"%s":"%s",%s'):format(options.keyField, blank, body:sub(2)) end
  local headers = { ["Content-Type"] = "application/json", ["Idempotency-Key"] = blank }
  local template = (options.method and wrk.format(options.method) or wrk.format("POST", nil, headers, body)):gsub(blank, "%%s")
  local random, sent, keys = math.random, 0, tonumber(options.keys)
  function make_request()
    sent = sent + 1
    local key = keys and ("%08x-0000-4000-8000-000000000000"):format(sent % keys * 40503)
      or ("%08x-%04x-4%03x-8%03x-%012x"):format(random(2^31), random(0xffff), random(0xfff), random(0xfff), random(2^47))
    return template:format(key, key)
  end

  local answers, stop, ids = 0, tonumber(options.stop), options.ids and io.open(options.ids, "w")
  unavailable = 0
  -- Reading answers costs wrk time, so it happens only when asked for.
  if not (stop or ids) then response = nil return end
  if ids then ids:setvbuf("line") end
  function note_answer(status, headers, text)
    answers = answers + 1
    if ids and status == 201 then ids:write(text:match('"receiptId":"(.-)"'), "\n") end
    if status == 503 and headers["retry-after"] then unavailable = unavailable + 1 end
    if answers == stop then io.write("stopping\n") io.flush() wrk.thread:stop() end
  end
end

function request() return make_request() end
function response(...) note_answer(...) end

function done(summary, latency)
  local errors = summary.errors
  print(('{"answers":%d,"refused":%d,"unavailable":%d,"broken":%d,"seconds":%f,"p50":%f,"p99":%f}'):format(
    summary.requests, errors.status, threads[1]:get("unavailable"), errors.connect + errors.read + errors.write + errors.timeout,
    summary.duration / 1e6, latency:percentile(50) / 1e3, latency:percentile(99) / 1e3))
end
