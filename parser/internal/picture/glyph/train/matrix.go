package main

import (
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas32"
)

// A matrix holds its numbers row by row.
type matrix struct {
	data       []float32
	rows, cols int
	transpose  blas.Transpose // how a product takes it
}

func newMatrix(rows, cols int) matrix {
	return matrix{make([]float32, rows*cols), rows, cols, blas.NoTrans}
}

func (m matrix) row(i int) []float32 { return m.data[i*m.cols:][:m.cols] }

// transposed is only for [matrix.addProduct].
func (m matrix) transposed() matrix { return matrix{m.data, m.rows, m.cols, blas.Trans} }

func (m matrix) general() blas32.General {
	return blas32.General{Rows: m.rows, Cols: m.cols, Stride: m.cols, Data: m.data}
}

// addProduct adds a times b to m.
func (m matrix) addProduct(a, b matrix) {
	blas32.Gemm(a.transpose, b.transpose, 1, a.general(), b.general(), 1, m.general())
}

// addScaled adds scale times src to dst.
func addScaled(dst, src []float32, scale float32) {
	blas32.Implementation().Saxpy(len(src), scale, src, 1, dst, 1)
}
