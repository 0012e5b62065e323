// Check checks pairing products on a pairlaned: one job of hex calldata a line in, one answer a line out.
package main

import (
	"context"
	"encoding/hex"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	"pairlane/batch/go/pb"
)

func readJobs(input io.Reader) ([]*pb.Job, error) {
	text, err := io.ReadAll(input)
	if err != nil {
		return nil, err
	}
	var jobs []*pb.Job
	for index, line := range strings.Split(string(text), "\n") {
		// A blank line is no job: sent as one, it would be the empty product, which is true.
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		packed, err := hex.DecodeString(strings.TrimPrefix(line, "0x"))
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", index+1, err)
		}
		jobs = append(jobs, &pb.Job{Packed: packed})
	}
	return jobs, nil
}

func check(address, curve string, timeout time.Duration) error {
	jobs, err := readJobs(os.Stdin)
	if err != nil {
		return err
	}
	connection, err := grpc.NewClient(address, grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		return err
	}
	defer connection.Close()

	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	// A response full of errors can pass gRPC's default limit of 4 MiB.
	response, err := pb.NewPairingServiceClient(connection).Check(
		ctx, &pb.CheckRequest{Curve: curve, Jobs: jobs}, grpc.MaxCallRecvMsgSize(64<<20))
	if err != nil {
		return err
	}

	for _, result := range response.GetResults() {
		if fault := result.GetError(); fault != nil {
			fmt.Println(fault.GetCode())
		} else {
			fmt.Println(result.GetValue())
		}
	}
	return nil
}

func main() {
	seconds := flag.Float64("timeout", 30, "the call's deadline, in seconds")
	flag.Parse()
	if flag.NArg() != 2 {
		fmt.Fprintln(os.Stderr, "usage: check [--timeout SECONDS] ADDRESS CURVE")
		os.Exit(2)
	}
	if err := check(flag.Arg(0), flag.Arg(1), time.Duration(*seconds*float64(time.Second))); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
}
