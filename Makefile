# Real releases for `make e2e` and `make refit`; scripts/install-engines fills this folder.
TFGRAPH_ENGINES ?= $(HOME)/.cache/tfgraph/engines
export TFGRAPH_ENGINES

FOUNDING := testdata/outputs-65-hang-tf0.12

.PHONY: build test lint demo e2e refit bench fuzz dist

build:
	CGO_ENABLED=0 go build -o bin/tfgraph ./cmd/tfgraph

test:
	go test ./...

lint:
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "gofmt would change: $$unformatted"; exit 1; }
	go build ./...
	go vet -tags e2e ./...
	go run honnef.co/go/tools/cmd/staticcheck@v0.8.2 -tags e2e ./...

demo: build
	bin/tfgraph $(FOUNDING)/destroy.trace.log.zst $(FOUNDING)/config

# The tests are compiled first, since the network is gone once they run.
e2e: build
	go test -c -tags e2e -o bin/e2e.test ./e2e
	cd e2e && TFGRAPH_BINARY=$(CURDIR)/bin/tfgraph ../scripts/offline ../bin/e2e.test -test.v -test.timeout 30m $(E2E_FLAGS)

# The peers need micromamba, a C compiler, GNU time, Graphviz and lnav. Nothing else does.
LOG ?= $(FOUNDING)/destroy.trace.log.zst
bench: build
	go test -run '^$$' -bench . -benchmem -count 6 ./... | tee bin/bench.txt
	scripts/build-igraph-peer $(HOME)/.cache/tfgraph/igraph bin/igraph_reach
	go run ./internal/peers bin/tfgraph bin/igraph_reach $(LOG) docs/growth.svg

FUZZTIME ?= 5m
fuzz:
	scripts/fuzz $(FUZZTIME)

dist:
	scripts/dist $(VERSION)

# Delete TRIALS to time everything afresh.
TRIALS ?= $(HOME)/.cache/tfgraph/trials
refit:
	scripts/install-engines $(TFGRAPH_ENGINES) $$(go run ./internal/refit -engines)
	go build -o bin/refit ./internal/refit
	scripts/offline bin/refit $(TRIALS) analysis/forecast/rates.go docs/forecast.md

.PHONY: screenshot
screenshot:
	go run ./tui/screenshot $(FOUNDING)/destroy.trace.log.zst $(FOUNDING)/config > docs/screenshot.svg
