; For GIMP 3.

(define (mitsuite-layer image) (vector-ref (car (gimp-image-get-layers image)) 0))

(define (mitsuite-load path) (car (gimp-file-load RUN-NONINTERACTIVE path)))

; -1 stands for no export options.
(define (mitsuite-save image path) (gimp-file-save RUN-NONINTERACTIVE image path -1))

(define (mitsuite-apply operation image)
  (case operation
    ((unsharp) (gimp-drawable-merge-new-filter (mitsuite-layer image) "gegl:unsharp-mask" 0 LAYER-MODE-REPLACE 1.0
                                               "std-dev" 5.0 "scale" 0.5 "threshold" 0.0))
    ((resize) (gimp-image-scale image
                                (quotient (car (gimp-image-get-width image)) 2)
                                (quotient (car (gimp-image-get-height image)) 2)))
    ((rotate) (gimp-image-rotate image ROTATE-DEGREES90))
    ((levels) (gimp-drawable-levels-stretch (mitsuite-layer image)))))
