-- The workloads that sysbench lacks, or whose own script does not do: its delete mostly misses, and its
-- random-points takes only one table.
require("oltp_common")

sysbench.cmdline.options.workload = {"update-one, update-inlist, random-points, hot-points or delete", "update-one"}

local POINTS = 100

function prepare_statements() end

local function any_table() return "sbtest" .. sysbench.rand.uniform(1, sysbench.opt.tables) end

local function id_list(id_at)
   local ids = {}
   for i = 1, POINTS do ids[i] = id_at(i) end
   return table.concat(ids, ",")
end

local function random_id() return sysbench.rand.default(1, sysbench.opt.table_size) end

local function gcd(a, b) return b == 0 and a or gcd(b, a % b) end

-- Each thread deletes rows of its own, scattered by a stride that meets every id once, and stops when it has none left.
local turn, stride
local function delete_next()
   local rows, tables = sysbench.opt.table_size, sysbench.opt.tables
   if not turn then
      turn, stride = sysbench.tid % sysbench.opt.threads, 7919
      while gcd(stride, rows) ~= 1 do stride = stride + 1 end
   end
   if turn >= rows * tables then return true end
   con:query(string.format("DELETE FROM sbtest%d WHERE id=%d", turn % tables + 1, math.floor(turn / tables) * stride % rows + 1))
   turn = turn + sysbench.opt.threads
end

local workloads = {
   ["delete"] = delete_next,
   ["update-one"] = function() con:query("UPDATE sbtest1 SET k=k+1 WHERE id=1") end,
   ["update-inlist"] = function()
      con:query("UPDATE " .. any_table() .. " SET k=k+1 WHERE id IN (" .. id_list(random_id) .. ")")
   end,
   ["random-points"] = function() con:query("SELECT c FROM " .. any_table() .. " WHERE id IN (" .. id_list(random_id) .. ")") end,
   ["hot-points"] = function() con:query("SELECT c FROM sbtest1 WHERE id IN (" .. id_list(function(i) return i end) .. ")") end,
}

function event() return workloads[sysbench.opt.workload]() end
