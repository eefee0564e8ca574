# LibTorch, as starhop_torch. Its own CMake package is not used, since for CUDA that wants the whole CUDA toolkit.
find_library(TORCH_CPU_LIBRARY torch_cpu REQUIRED)
find_library(C10_LIBRARY c10 REQUIRED)
find_library(TORCH_CUDA_LIBRARY torch_cuda)
find_path(TORCH_API_HEADERS torch/torch.h PATH_SUFFIXES torch/csrc/api/include REQUIRED)

add_library(starhop_torch INTERFACE)
target_include_directories(starhop_torch SYSTEM INTERFACE ${TORCH_API_HEADERS})
target_link_libraries(starhop_torch INTERFACE ${TORCH_CPU_LIBRARY} ${C10_LIBRARY})
if(TORCH_CUDA_LIBRARY)
  # Nothing calls it by name: loading it is what registers the CUDA kernels.
  target_link_libraries(starhop_torch INTERFACE -Wl,--push-state,--no-as-needed,${TORCH_CUDA_LIBRARY},--pop-state)
endif()
