package main

import (
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/labyrinth-keeper/labyrinth/kernel/board"
	"github.com/labyrinth-keeper/labyrinth/puzzles/interdict"
	"github.com/labyrinth-keeper/labyrinth/puzzles/network"
)

func init() {
	register(newNetworkCommand)
	register(newTownCommand)
}

func newNetworkCommand() *cobra.Command {
	var flags networkFlags
	var output networkOutput
	cmd := &cobra.Command{
		Use:     "network FILE",
		Short:   "Say what is read from a network's file, and draw it",
		Example: "  labyrinth network roads.csv --two-way --out roads.png",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			n, err := flags.loadNetwork(cmd, args[0])
			if err != nil {
				return err
			}
			report := networkReport{m: board.NetworkMap(n), damage: interdict.Damage{Problem: network.Problem{Network: n}}}
			return output.deliver(cmd, report, newNetworkJSON(n))
		},
	}
	flags.addReading(cmd)
	output.addFlags(cmd)
	return cmd
}

func newTownCommand() *cobra.Command {
	var junctions int
	var seed uint64
	cmd := &cobra.Command{
		Use:   "town DIR",
		Short: "Make up a road network, as roads.csv and nodes.csv",
		Long: `Make up a road network, and save it in DIR as roads.csv and nodes.csv, which must
not exist. Six junctions have names: Station, School, Depot, Hospital, Market and Harbour.`,
		Example: "  labyrinth town . && labyrinth solve roads.csv --from Station --to Hospital --budget 3",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			n, err := network.Town(junctions, seed)
			if err != nil {
				return usagef("--junctions: %w", err)
			}
			roads, nodes := [][]string{{"from", "to", "seconds", "delay", "two_way", "name"}}, [][]string{{"id", "name", "x", "y"}}
			for _, l := range n.Links {
				roads = append(roads, []string{n.Nodes[l.From].ID, n.Nodes[l.To].ID, l.Length.String(), l.Delay.String(), "yes", l.Name})
			}
			for _, v := range n.Nodes {
				nodes = append(nodes, []string{v.ID, v.Name, fmt.Sprintf("%.0f", v.At.X), fmt.Sprintf("%.0f", v.At.Y)})
			}
			if err := os.MkdirAll(args[0], 0o777); err != nil {
				return err
			}
			if err := createCSV(cmd, filepath.Join(args[0], "roads.csv"), roads); err != nil {
				return err
			}
			return createCSV(cmd, filepath.Join(args[0], "nodes.csv"), nodes)
		},
	}
	cmd.Flags().IntVar(&junctions, "junctions", 400, "about `N` junctions")
	cmd.Flags().Uint64Var(&seed, "seed", 1, "the same `N` gives the same town")
	return cmd
}

func createCSV(cmd *cobra.Command, path string, rows [][]string) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if err := errors.Join(csv.NewWriter(f).WriteAll(rows), f.Close()); err != nil {
		return err
	}
	fmt.Fprintln(cmd.ErrOrStderr(), "saved", path)
	return nil
}
