#!/bin/sh
# A trial prints the size of a file that only this script makes.
printf abcdefghijklmnopqrstuvwxyz >alphabet
cat >letters <<'SCRIPT'
#!/bin/sh
echo "Letters: $(wc -c <alphabet)" >"$LOG_FILE"
SCRIPT
chmod +x letters
